package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** Short scans for row keys alone, over the mapped families. */
final class KeyProbe {
  private KeyProbe() {}

  /** How many rows have such keys, up to a limit. */
  static int count(Table table, TableRead read, ByteRanges keys, int limit) throws IOException {
    List<Filter> filters = new ArrayList<>();
    return keys(table, read, Scans.within(keys, filters).setLimit(limit), filters).size();
  }

  static List<byte[]> keys(Table table, TableRead read, Scan scan) throws IOException {
    return keys(table, read, scan, new ArrayList<>());
  }

  private static List<byte[]> keys(Table table, TableRead read, Scan scan, List<Filter> filters)
      throws IOException {
    filters.add(new FirstKeyOnlyFilter());
    filters.add(new KeyOnlyFilter());
    scan.setFilter(new FilterList(filters)).setCacheBlocks(false);
    read.mapping().families().forEach(family -> scan.addFamily(Bytes.toBytes(family)));
    List<byte[]> keys = new ArrayList<>();
    try (ResultScanner rows = table.getScanner(scan)) {
      for (Result row; (row = rows.next()) != null; ) {
        keys.add(row.getRow());
      }
    }
    return keys;
  }
}
