package io.hivebase.handler.write;

import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/**
 * A connection to the shared sandbox, with the jar added. In its statements {@code OURS} and {@code
 * STOCK}, perhaps with a mapping in parentheses, stand for the STORED BY clauses.
 */
public record HandlerSession(Connection connection, String database) implements AutoCloseable {
  public static HandlerSession inNewDatabase() throws SQLException {
    return in("d" + UUID.randomUUID().toString().substring(0, 8));
  }

  public static HandlerSession in(String database) throws SQLException {
    HandlerSession session = new HandlerSession(TestSandbox.shared().connect(), database);
    session.run(
        "ADD JAR " + TestSandbox.shared().jar(),
        "CREATE DATABASE IF NOT EXISTS " + database,
        "USE " + database);
    return session;
  }

  public String hbaseName(String table) {
    return database + "." + table;
  }

  public void run(String... statements) throws SQLException {
    for (String statement : statements) {
      Sql.execute(
          connection,
          statement
              .replaceAll(
                  "(OURS|STOCK)\\((.*?)\\)",
                  "$1 WITH SERDEPROPERTIES ('hbase.columns.mapping'='$2')")
              .replace("OURS", "STORED BY 'io.hivebase.handler.HivebaseStorageHandler'")
              .replace("STOCK", "STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'"));
    }
  }

  public List<String> query(String sql) throws SQLException {
    return Sql.query(connection, sql);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
