package io.hivebase.handler.ddl;

import io.hivebase.HivebaseException;
import io.hivebase.compat.SyntaxTree;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.DropRule;
import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Setting;
import io.hivebase.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** Checks and completes a table's definition, before anything is asked of HBase. */
final class Definitions {
  private Definitions() {}

  /** Refuses the clauses of CREATE TABLE that would be ignored or give wrong results. */
  static void checkClauses(HiveTable hive, HiveConf statement) {
    Table table = hive.metastoreTable();
    refuse(table.getPartitionKeysSize() > 0, "PARTITIONED BY: put such columns into the row key");
    refuse(table.getSd().getBucketColsSize() > 0, "CLUSTERED BY: its rows lie in key order");
    refuse(
        table.getSd().isSetSkewedInfo()
            && table.getSd().getSkewedInfo().getSkewedColNamesSize() > 0,
        "SKEWED BY: its rows lie in key order");
    // Hive itself sets a location for a temporary table, and Hive 4 for CREATE TABLE AS SELECT.
    refuse(
        table.getSd().isSetLocation()
            && !table.isTemporary()
            && SyntaxTree.parseStatement(statement).containsToken("TOK_TABLELOCATION"),
        "LOCATION: name the HBase table with " + TableMapping.TABLE_NAME);
    refuse(
        table.isTemporary() && !hive.isExternal(),
        "TEMPORARY unless it is EXTERNAL, as Hive tells no handler when a session ends");
    for (Map.Entry<String, String> property : hive.serdeProperties().entrySet()) {
      String other = hive.tableProperties().getOrDefault(property.getKey(), property.getValue());
      refuse(
          property.getKey().equals(TableMapping.COLUMNS_MAPPING)
              && !other.equals(property.getValue()),
          "one " + property.getKey() + " in SERDEPROPERTIES and another in TBLPROPERTIES");
    }
  }

  private static void refuse(boolean present, String clause) {
    if (present) {
      throw new HivebaseException("A table in HBase cannot take " + clause + ".");
    }
  }

  /** Refuses mistakes in the mapping and the properties, and writes out a mapping left unsaid. */
  static TableMapping settleMapping(HiveTable hive) {
    TableMapping mapping = hive.mapping();
    if (!mapping.mistakes().isEmpty()) {
      throw new HivebaseException(String.join(" ", mapping.mistakes()));
    }
    Map<String, String> settings = new HashMap<>(mapping.properties());
    settings.remove(DropRule.OWNER);
    Settings.validateProperties(settings, mapping.families());
    hive.setMapping(
        hive.properties().getOrDefault(TableMapping.COLUMNS_MAPPING, mapping.stockMapping()));
    return mapping;
  }

  /** Maps the columns that ADD COLUMNS has appended, by name. */
  static void mapNewColumns(HiveTable old, HiveTable hive) {
    TableMapping before = old.mapping();
    String family = hive.properties().get(Setting.FAMILY.getKey());
    if (family == null) {
      family = before.families().get(0);
      for (Column column : before.columns()) {
        family = column.role() == Column.Role.CELL ? column.familyName() : family;
      }
    }
    List<String> entries = new ArrayList<>();
    entries.add(before.stockMapping());
    for (FieldSchema column :
        hive.columns().subList(before.columns().size(), hive.columns().size())) {
      entries.add(
          TableMapping.entryByName(family, column.getName(), ColumnType.parse(column.getType())));
    }
    hive.setMapping(String.join(",", entries));
  }
}
