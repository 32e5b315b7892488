package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.TableName;

/** Tables' names as users type them. */
final class TableNames {
  private static final Pattern HIVE = Pattern.compile("(?:`?(\\w+)`?\\.)?`?([\\w/]+)`?");

  private TableNames() {}

  /** Reads {@code table} or {@code namespace:table}. */
  static TableName hbase(String table) {
    try {
      return TableName.valueOf(table);
    } catch (IllegalArgumentException e) {
      throw new HivebaseException(
          "\""
              + table
              + "\" is no HBase table name: use letters, digits, _, - and . after an"
              + " optional namespace and colon.",
          e);
    }
  }

  /** Reads {@code table} or {@code database.table}, and gives it as HQL, in backticks. */
  static String hive(String table) {
    Matcher name = HIVE.matcher(table);
    if (!name.matches()) {
      throw new HivebaseException(
          "\""
              + table
              + "\" is no Hive table name, such as db.users."
              + (table.contains(":") ? " For an HBase table, load has --hbase-table." : ""));
    }
    return (name.group(1) == null ? "" : "`" + name.group(1) + "`.") + "`" + name.group(2) + "`";
  }
}
