package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code load} that name the table and its columns. */
final class TableFlags {
  private static final String KEY = "HBASE_ROW_KEY";

  @Option(
      names = "--table",
      paramLabel = "DB.TABLE",
      description = "A Hive table over HBase, which gives the names and types.")
  @Nullable String hiveTable;

  @Option(
      names = "--hbase-table",
      paramLabel = "NS:TABLE",
      description = "An HBase table, with no Hive. All values are text.")
  @Nullable String hbaseTable;

  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description =
          "With --hbase-table, as in ImportTsv: HBASE_ROW_KEY,f:a,f:b. For cells, f: is a whole"
              + " family, and the default is all of them.")
  @Nullable String columns;

  @Option(names = "--create", description = "Make the HBase namespace and table if missing.")
  boolean create;

  /** Refuses options that cannot work, and gives the Hive table if it is one that is named. */
  Optional<String> check(boolean cells) {
    if ((hiveTable == null) == (hbaseTable == null)) {
      throw new HivebaseException("Name the table with either --table or --hbase-table.");
    }
    if (hiveTable != null && columns != null) {
      throw new HivebaseException("--columns goes with --hbase-table: --table has its own.");
    }
    if (hiveTable != null) {
      return Optional.of(TableNames.hive(hiveTable));
    }
    TableNames.hbase(String.valueOf(hbaseTable));
    if (columns != null) {
      mappingOf(columns, cells);
    } else if (!cells) {
      throw new HivebaseException("--hbase-table needs --columns, such as " + KEY + ",f:a,f:b.");
    }
    return Optional.empty();
  }

  /** The mapping that --hbase-table and --columns describe. */
  TableMapping untypedMapping(Admin admin, boolean cells) throws IOException {
    if (columns != null) {
      return mappingOf(columns, cells);
    }
    TableName table = TableNames.hbase(String.valueOf(hbaseTable));
    if (!admin.tableExists(table)) {
      throw new HivebaseException(
          "HBase has no table "
              + table
              + ". To make it, name its families, as in --create"
              + " --columns cf1:,cf2:");
    }
    StringJoiner families = new StringJoiner(",");
    for (ColumnFamilyDescriptor family : admin.getDescriptor(table).getColumnFamilies()) {
      families.add(family.getNameAsString() + ":");
    }
    return mappingOf(families.toString(), cells);
  }

  private TableMapping mappingOf(String list, boolean cells) {
    String table = String.valueOf(hbaseTable);
    if (!cells) {
      return TableMapping.fromImportTsv(table, list);
    }
    List<String> entries = new ArrayList<>();
    Arrays.stream(list.split(",", -1)).map(String::trim).forEach(entries::add);
    entries.remove(KEY);
    entries.replaceAll(entry -> entry.contains(":") ? entry : entry + ":");
    entries.add(0, ":key");
    List<String> types = new ArrayList<>();
    entries.forEach(entry -> types.add(entry.endsWith(":") ? "map<string,string>" : "string"));
    Map<String, String> properties = new HashMap<>();
    properties.put(TableMapping.TABLE_NAME, table);
    properties.put(TableMapping.COLUMNS_MAPPING, String.join(",", entries));
    return TableMapping.of(entries, types, properties);
  }
}
