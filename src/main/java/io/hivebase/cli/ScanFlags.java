package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.CellText;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;
import picocli.CommandLine.Option;

/** The options of {@code scan} that choose the cells. */
final class ScanFlags {
  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "Only these columns or whole families, as in f:a,f:b,g.")
  List<String> columns = new ArrayList<>();

  @Option(names = "--start", paramLabel = "KEY", description = "The first key.")
  String start = "";

  @Option(names = "--stop", paramLabel = "KEY", description = "The key to stop before.")
  String stop = "";

  @Option(names = "--limit", paramLabel = "N", description = "At most this many rows.")
  int limit = Integer.MAX_VALUE;

  Scan toScan() {
    if (limit < 1) {
      throw new HivebaseException("--limit must be 1 or more.");
    }
    byte[] from = key("--start", start);
    byte[] to = key("--stop", stop);
    if (to.length > 0 && Bytes.compareTo(from, to) >= 0) {
      throw new HivebaseException("--stop must come after --start.");
    }
    Scan scan = new Scan().withStartRow(from).withStopRow(to);
    if (!columns.isEmpty()) {
      select(scan, String.join(",", columns));
    }
    return limit == Integer.MAX_VALUE ? scan : scan.setLimit(limit);
  }

  private static void select(Scan scan, String list) {
    List<byte[]> families = new ArrayList<>();
    for (String column : list.split(",", -1)) {
      String[] parts = column.trim().split(":", 2);
      if (parts[0].isEmpty()) {
        throw new HivebaseException(
            "--columns has an entry with no family in \"" + list + "\". Write f:a,f:b or f.");
      }
      byte[] family = bytes("--columns", parts[0]);
      if (parts.length == 1 || parts[1].isEmpty()) {
        families.add(family);
      } else {
        scan.addColumn(family, bytes("--columns", parts[1]));
      }
    }
    // Last, since a column added after its family would narrow it.
    families.forEach(scan::addFamily);
  }

  private static byte[] key(String option, String escaped) {
    byte[] key = bytes(option, escaped);
    if (key.length > HConstants.MAX_ROW_LENGTH) {
      throw new HivebaseException(option + " is longer than any row key, which has 32,767 bytes.");
    }
    return key;
  }

  private static byte[] bytes(String option, String escaped) {
    byte[] bytes = CellText.unescape(escaped);
    if (bytes == null) {
      throw new HivebaseException(
          option + " \"" + escaped + "\" " + CellText.STRAY_BACKSLASH + ".");
    }
    return bytes;
  }
}
