package io.hivebase.handler.write;

import io.hivebase.HivebaseException;
import io.hivebase.compat.SyntaxTree;
import io.hivebase.mapping.TableMapping;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * What a statement does to a table that it writes. Hive tells a handler neither the column list
 * nor, on MapReduce, whether to overwrite, so both are read from the statement while it compiles,
 * and travel to the tasks among the table's properties.
 */
public final class InsertPlan {
  private static final String KIND = "hivebase.statement.kind";
  private static final String COLUMNS = "hivebase.statement.columns";

  /**
   * For a column left out of the list Hive makes a NULL constant. If that is a map, an array or a
   * struct, each of these features throws a NullPointerException, whatever stores the table.
   */
  private static final List<String> NULL_CONSTANT_TRIPS =
      Arrays.asList(
          "hive.stats.estimate",
          "hive.stats.fetch.column.stats",
          "hive.query.reexecution.enabled",
          "hive.vectorized.execution.enabled");

  /** The ways to write a table. */
  enum Kind {
    INTO,
    OVERWRITE,
    CREATE
  }

  private InsertPlan() {}

  /** Notes in the description of an output table what the statement being compiled does to it. */
  static void annotate(Configuration statement, TableDesc table) {
    HiveConf conf = SessionState.get().getConf();
    String engine = conf.getVar(HiveConf.ConfVars.HIVE_EXECUTION_ENGINE);
    if (!engine.equals("tez") && !engine.equals("mr")) {
      throw new HivebaseException(
          "Cannot write " + table.getTableName() + " on " + engine + ". Use tez or mr.");
    }
    if (!annotate(SyntaxTree.parseStatement(conf), table)) {
      throw new HivebaseException(
          "Cannot write "
              + table.getTableName()
              + " with this statement. Use INSERT INTO, INSERT OVERWRITE or CREATE TABLE AS SELECT.");
    }
    Properties properties = table.getProperties();
    if (omitsNestedColumn(properties)) {
      NULL_CONSTANT_TRIPS.forEach(setting -> statement.setBoolean(setting, false));
    }
  }

  private static boolean omitsNestedColumn(Properties table) {
    return table.containsKey(COLUMNS)
        && TableMapping.of(table).columns().stream()
            .anyMatch(column -> !column.type().isPrimitive() && !lists(table, column.name()));
  }

  private static boolean annotate(SyntaxTree node, TableDesc table) {
    Properties properties = table.getProperties();
    if (node.isToken("TOK_CREATETABLE")) {
      properties.setProperty(KIND, Kind.CREATE.name());
      return true;
    }
    if (node.isToken("TOK_EXPLAIN", "TOK_QUERY", "TOK_INSERT")) {
      return node.getChildren().stream().anyMatch(child -> annotate(child, table));
    }
    if (!node.isToken("TOK_INSERT_INTO", "TOK_DESTINATION")
        || !isTable(node.getChildren().get(0), table.getTableName())) {
      return false;
    }
    properties.setProperty(
        KIND, (node.isToken("TOK_INSERT_INTO") ? Kind.INTO : Kind.OVERWRITE).name());
    for (SyntaxTree child : node.getChildren()) {
      if (child.isToken("TOK_TABCOLNAME")) {
        properties.setProperty(COLUMNS, joinIdentifiers(":", child));
      }
    }
    return true;
  }

  private static boolean isTable(SyntaxTree destination, String table) {
    if (!destination.isToken("TOK_TAB")) {
      return false;
    }
    String name = joinIdentifiers(".", destination.getChildren().get(0));
    String database = name.contains(".") ? "" : SessionState.get().getCurrentDatabase() + ".";
    return table.equalsIgnoreCase(database + name);
  }

  private static String joinIdentifiers(String separator, SyntaxTree parent) {
    return parent.getChildren().stream()
        .map(child -> BaseSemanticAnalyzer.unescapeIdentifier(child.getText()))
        .collect(Collectors.joining(separator));
  }

  /** Whether this description is of a table that is written, and not of one that is read. */
  public static boolean isOutput(TableDesc table) {
    return table.getProperties().containsKey(KIND);
  }

  public static boolean isMapReduce(Configuration job) {
    return HiveConf.getVar(job, HiveConf.ConfVars.HIVE_EXECUTION_ENGINE).equals("mr");
  }

  static Kind kind(Properties table) {
    return Kind.valueOf(table.getProperty(KIND));
  }

  /** Whether the statement's column list, if it has one, names the column. */
  static boolean lists(Properties table, String column) {
    String list = table.getProperty(COLUMNS);
    // Hive allows no colon in a column's name.
    return list == null || Arrays.stream(list.split(":")).anyMatch(column::equalsIgnoreCase);
  }
}
