package io.hivebase.load.commit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The loads whose time a table's descriptor records, because their cells alone do not hide an
 * earlier load that commits after them.
 *
 * <p>A replace is recorded under {@code KEY.COLUMNS}. Earlier versions recorded it under the bare
 * key, which has unknown columns and so conflicts with every load.
 */
enum History {
  /** The last replace whose new cells are all in. It may have old ones yet to remove. */
  DELIVERED_REPLACE("hivebase.replacing"),
  /** The last replace that was completed. */
  COMPLETED_REPLACE("hivebase.replaced"),
  /** The last load that found the table empty, and left out its delete markers. */
  MARKERLESS_LOAD("hivebase.markerless");

  private final String key;

  History(String key) {
    this.key = key;
  }

  /** The descriptor as it is now. One that HBase hides from the user records nothing. */
  static TableDescriptor current(TargetTable table) throws IOException {
    if (!isOpenTo(table)) {
      return table.descriptor();
    }
    try (Admin admin = table.connection().getAdmin()) {
      return admin.getDescriptor(table.name());
    }
  }

  static boolean isOpenTo(TargetTable table) {
    return table.may(Action.CREATE) || table.may(Action.ADMIN);
  }

  /** The timestamp of the last replace that may share a column with {@code columns}, or -1. */
  static long getLastReplace(TableDescriptor descriptor, ColumnSet columns) {
    return Math.max(
        DELIVERED_REPLACE.getLatestTimestamp(descriptor, columns::intersects),
        COMPLETED_REPLACE.getLatestTimestamp(descriptor, columns::intersects));
  }

  /** The timestamp of the last replace that was recorded without its columns, or -1. */
  static long getLastLegacyReplace(TableDescriptor descriptor) {
    return Math.max(DELIVERED_REPLACE.in(descriptor), COMPLETED_REPLACE.in(descriptor));
  }

  /** The maximum over the bare key and the column sets that pass {@code filter}, or -1. */
  long getLatestTimestamp(TableDescriptor descriptor, Predicate<ColumnSet> filter) {
    return getColumnSets(descriptor).stream()
        .filter(filter)
        .mapToLong(columns -> getTimestamp(descriptor, columns))
        .reduce(in(descriptor), Math::max);
  }

  /** The column sets that have a record. */
  List<ColumnSet> getColumnSets(TableDescriptor descriptor) {
    List<ColumnSet> columnSets = new ArrayList<>();
    for (Bytes name : descriptor.getValues().keySet()) {
      String text = Bytes.toString(name.copyBytes());
      if (text.startsWith(key + ".")) {
        columnSets.add(ColumnSet.parse(text.substring(key.length() + 1)));
      }
    }
    return columnSets;
  }

  /** The timestamp recorded for exactly {@code columns}, or -1. */
  long getTimestamp(TableDescriptor descriptor, ColumnSet columns) {
    return readTimestamp(descriptor, key + "." + columns);
  }

  /** The time recorded under the bare key, or -1. */
  long in(TableDescriptor descriptor) {
    return readTimestamp(descriptor, key);
  }

  private static long readTimestamp(TableDescriptor descriptor, String key) {
    String time = descriptor.getValue(key);
    return time == null ? -1 : Long.parseLong(time);
  }

  TableDescriptor record(TargetTable table, long time) throws IOException {
    return writeTimestamp(table, key, time);
  }

  TableDescriptor record(TargetTable table, ColumnSet columns, long time) throws IOException {
    return writeTimestamp(table, key + "." + columns, time);
  }

  /**
   * Records the time unless a later one is there. HBase has no compare and swap for this, so of two
   * records made at once either may be lost. Returns the descriptor as it was.
   */
  private static TableDescriptor writeTimestamp(TargetTable table, String key, long time)
      throws IOException {
    try (Admin admin = table.connection().getAdmin()) {
      TableDescriptor descriptor = admin.getDescriptor(table.name());
      if (readTimestamp(descriptor, key) < time) {
        Procedures.setValue(admin, descriptor, key, Long.toString(time));
      }
      return descriptor;
    }
  }
}
