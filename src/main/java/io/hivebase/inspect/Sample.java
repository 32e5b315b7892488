package io.hivebase.inspect;

import io.hivebase.mapping.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.util.Bytes;

/** Some rows of an HBase table, held by column. */
public final class Sample {
  final TableDescriptor table;
  final List<Sampled> keys = new ArrayList<>();

  /** Whether these are all the rows. */
  boolean complete;

  int regions;

  private final Map<String, NavigableMap<byte[], List<Sampled>>> families = new TreeMap<>();

  Sample(TableDescriptor table) {
    this.table = table;
    for (ColumnFamilyDescriptor family : table.getColumnFamilies()) {
      families.put(family.getNameAsString(), new TreeMap<>(Bytes.BYTES_COMPARATOR));
    }
  }

  void add(Cell cell) {
    if (keys.isEmpty() || !CellUtil.matchingRows(cell, keys.get(keys.size() - 1).row)) {
      byte[] row = CellUtil.cloneRow(cell);
      keys.add(new Sampled(row, row));
    }
    columns(Bytes.toString(CellUtil.cloneFamily(cell)))
        .computeIfAbsent(CellUtil.cloneQualifier(cell), qualifier -> new ArrayList<>())
        .add(new Sampled(keys.get(keys.size() - 1).row, CellUtil.cloneValue(cell)));
  }

  void addAll(Sample other) {
    keys.addAll(other.keys);
    for (String family : families()) {
      other
          .columns(family)
          .forEach((qualifier, cells) ->
              columns(family).computeIfAbsent(qualifier, q -> new ArrayList<>()).addAll(cells));
    }
  }

  Set<String> families() {
    return families.keySet();
  }

  /** The cells of a family by qualifier; none if the table lacks the family. */
  NavigableMap<byte[], List<Sampled>> columns(String family) {
    return families.getOrDefault(family, new TreeMap<>(Bytes.BYTES_COMPARATOR));
  }

  /** The keys, cells or map values that a column reads. */
  List<Sampled> values(Column column) {
    if (column.role() == Column.Role.KEY) {
      return keys;
    }
    List<Sampled> values = new ArrayList<>();
    covered(column).forEach(entry -> values.addAll(entry.getValue()));
    return values;
  }

  /** The keys that a map reads. */
  List<Sampled> mapKeys(Column map) {
    return covered(map)
        .map(entry -> {
          byte[] qualifier = entry.getKey();
          byte[] key = Bytes.tail(qualifier, qualifier.length - map.hiddenPrefixLength());
          return new Sampled(entry.getValue().get(0).row, key);
        })
        .collect(Collectors.toList());
  }

  private Stream<Map.Entry<byte[], List<Sampled>>> covered(Column column) {
    return columns(column.familyName()).entrySet().stream()
        .filter(entry -> column.covers(entry.getKey(), 0, entry.getKey().length));
  }

  @Override
  public String toString() {
    String rows = keys.size() + (keys.size() == 1 ? " row" : " rows");
    if (complete) {
      return "all of " + table.getTableName() + " (" + rows + ")";
    }
    return rows
        + " from "
        + regions
        + (regions == 1 ? " region" : " regions")
        + " of "
        + table.getTableName();
  }
}
