package io.hivebase.load.commit;

import java.io.IOException;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.snapshot.SnapshotDoesNotExistException;

/** The snapshots that replaces leave, named {@code hivebase-NAMESPACE-TABLE-TIME}. */
public final class Snapshots {
  private Snapshots() {}

  public static void deleteAll(Admin admin, TableName table) throws IOException {
    for (String name : of(admin, table).values()) {
      delete(admin, name);
    }
  }

  static void delete(Admin admin, String name) throws IOException {
    try {
      admin.deleteSnapshot(name);
    } catch (SnapshotDoesNotExistException e) {
      // Another replace has just deleted it.
    }
  }

  static String name(TableName table, long time) {
    return prefix(table) + time;
  }

  private static String prefix(TableName table) {
    return "hivebase-" + table.getNamespaceAsString() + "-" + table.getQualifierAsString() + "-";
  }

  /** A table's snapshots, by the time of their replace. */
  static NavigableMap<Long, String> of(Admin admin, TableName table) throws IOException {
    String prefix = prefix(table);
    NavigableMap<Long, String> found = new TreeMap<>();
    for (SnapshotDescription snapshot :
        admin.listSnapshots(Pattern.compile(Pattern.quote(prefix) + "[0-9]{1,18}"))) {
      if (snapshot.getTableName().equals(table)) {
        found.put(Long.valueOf(snapshot.getName().substring(prefix.length())), snapshot.getName());
      }
    }
    return found;
  }
}
