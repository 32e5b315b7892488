package io.hivebase.handler.read;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A connection to the shared sandbox that has added the jar and uses a database of its own. */
final class HandlerSession implements AutoCloseable {
  static final String OURS = "io.hivebase.handler.HivebaseStorageHandler";
  static final String STOCK = "org.apache.hadoop.hive.hbase.HBaseStorageHandler";

  final RawTables raw = new RawTables(TestSandbox.shared().hbase());
  private final Connection connection = TestSandbox.shared().connect();

  HandlerSession(String database) throws SQLException {
    execute(
        "ADD JAR " + TestSandbox.shared().jar(),
        "CREATE DATABASE IF NOT EXISTS " + database,
        "USE " + database);
  }

  void execute(String... statements) throws SQLException {
    Sql.execute(connection, statements);
  }

  /** Maps an existing HBase table. Further properties are written as {@code 'a'='b'}. */
  void map(String table, String columns, String hbaseTable, String mapping, String... properties)
      throws SQLException {
    mapWith(OURS, table, columns, hbaseTable, mapping, properties);
  }

  void mapWith(
      String handler,
      String table,
      String columns,
      String hbaseTable,
      String mapping,
      String... properties)
      throws SQLException {
    execute(
        "DROP TABLE IF EXISTS " + table,
        ("CREATE EXTERNAL TABLE %s (%s) STORED BY '%s'"
                + " WITH SERDEPROPERTIES ('hbase.columns.mapping'='%s'%s)"
                + " TBLPROPERTIES ('hbase.table.name'='%s')")
            .formatted(
                table,
                columns,
                handler,
                mapping,
                properties.length == 0 ? "" : ", " + String.join(", ", properties),
                hbaseTable));
  }

  /** The rows, sorted, with spaces between their fields. */
  List<String> rows(String query) throws SQLException {
    return Sql.query(connection, query).stream().map(r -> r.replace('\t', ' ')).sorted().toList();
  }

  String explain(String query) throws SQLException {
    return String.join("\n", Sql.query(connection, "EXPLAIN " + query));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
