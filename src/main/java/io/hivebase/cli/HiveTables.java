package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.Base64Keys;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Reads the mapping of a Hive table over JDBC. */
final class HiveTables {
  private static final int TABLE_NOT_FOUND = 10001;
  private static final int DATABASE_NOT_FOUND = 10072;

  private HiveTables() {}

  /** The mapping, with all its properties, of a table named as by {@link TableNames#hive}. */
  static TableMapping mapping(Target target, String table)
      throws IOException, InterruptedException {
    String plain = table.replace("`", "");
    try (Connection hive = target.connectHive();
        Statement statement = hive.createStatement()) {
      // DESCRIBE loads the handler. Other tables need no jar, nor the right to add one.
      if (isOfOurHandler(statement, table)) {
        target.addJar(hive);
      }
      try (ResultSet rows = statement.executeQuery("DESCRIBE FORMATTED " + table)) {
        TableMapping mapping =
            new TableDescription(rows).toMapping(plain.substring(plain.indexOf('.') + 1));
        return Base64Keys.appliesTo(mapping)
            ? Base64Keys.withPadding(mapping, hive.getMetaData().getDatabaseMajorVersion() < 4)
            : mapping;
      }
    } catch (SQLException e) {
      if (e.getErrorCode() == TABLE_NOT_FOUND || e.getErrorCode() == DATABASE_NOT_FOUND) {
        throw new HivebaseException("Hive has no table " + plain + ". Create it first.", e);
      }
      throw new HivebaseException("Hive cannot describe " + plain + ": " + e.getMessage(), e);
    }
  }

  private static boolean isOfOurHandler(Statement statement, String table) throws SQLException {
    try (ResultSet handler =
        statement.executeQuery("SHOW TBLPROPERTIES " + table + " ('storage_handler')")) {
      return handler.next() && handler.getString(1).startsWith("io.hivebase.");
    } catch (SQLException e) {
      // Hive 4 loads the handler for this statement too.
      if (String.valueOf(e.getMessage()).contains("storage handler.io.hivebase.")) {
        return true;
      }
      throw e;
    }
  }
}
