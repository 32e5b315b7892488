package io.hivebase.load.commit;

import io.hivebase.load.row.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The HBase columns that a load maps. Its text form is {@code f:a,f:p_*,g:*}, where a trailing
 * asterisk makes the qualifier a prefix and {@code \xNN} is one byte.
 */
final class ColumnSet {
  private final List<Entry> entries = new ArrayList<>();

  private ColumnSet() {}

  static ColumnSet of(RowLayout layout) {
    ColumnSet columns = new ColumnSet();
    for (int slot = 0; slot < layout.slotCount(); slot++) {
      columns.entries.add(
          new Entry(
              layout.column(slot).family(), layout.column(slot).qualifier(), layout.isMap(slot)));
    }
    return columns;
  }

  /** The inverse of {@link #toString}. */
  static ColumnSet parse(String text) {
    ColumnSet columns = new ColumnSet();
    for (String entry : text.split(",", -1)) {
      int colonIndex = entry.indexOf(':');
      boolean prefix = entry.endsWith("*");
      columns.entries.add(
          new Entry(
              Bytes.toBytesBinary(entry.substring(0, colonIndex)),
              Bytes.toBytesBinary(
                  entry.substring(colonIndex + 1, entry.length() - (prefix ? 1 : 0))),
              prefix));
    }
    return columns;
  }

  boolean containsCell(Cell cell) {
    byte[] qualifier = CellUtil.cloneQualifier(cell);
    for (Entry entry : entries) {
      if (CellUtil.matchingFamily(cell, entry.family) && entry.matchesQualifier(qualifier)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a cell can belong to both sets. */
  boolean intersects(ColumnSet other) {
    return entries.stream().anyMatch(entry -> other.entries.stream().anyMatch(entry::intersects));
  }

  @Override
  public String toString() {
    return entries.stream().map(Entry::toString).collect(Collectors.joining(","));
  }

  private static final class Entry {
    final byte[] family;
    final byte[] qualifier;
    final boolean prefix;

    Entry(byte[] family, byte[] qualifier, boolean prefix) {
      this.family = family;
      this.qualifier = qualifier;
      this.prefix = prefix;
    }

    boolean matchesQualifier(byte[] other) {
      return prefix ? Bytes.startsWith(other, qualifier) : Arrays.equals(other, qualifier);
    }

    boolean intersects(Entry other) {
      return Arrays.equals(family, other.family)
          && (matchesQualifier(other.qualifier) || other.matchesQualifier(qualifier));
    }

    @Override
    public String toString() {
      return escapeName(family) + ":" + escapeName(qualifier) + (prefix ? "*" : "");
    }

    private static String escapeName(byte[] name) {
      return Bytes.toStringBinary(name).replace(",", "\\x2C").replace("*", "\\x2A");
    }
  }
}
