package io.hivebase.handler.ddl;

import io.hivebase.HivebaseException;
import io.hivebase.handler.SessionSettings;
import io.hivebase.mapping.DropRule;
import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** A table of the metastore, seen from HBase's side. Changes go into the metastore's object. */
final class HiveTable {

  private final Table table;
  private final Configuration conf;

  HiveTable(Table table, Configuration conf) {
    this.conf = conf;
    this.table = table;
  }

  Table metastoreTable() {
    return table;
  }

  String name() {
    return table.getDbName() + "." + table.getTableName();
  }

  Map<String, String> tableProperties() {
    return table.getParameters();
  }

  Map<String, String> serdeProperties() {
    return table.getSd().getSerdeInfo().getParameters();
  }

  /** A copy of both kinds, of which the table's win, as they do for a SerDe. */
  Map<String, String> properties() {
    Map<String, String> all = new HashMap<>(serdeProperties());
    all.putAll(tableProperties());
    all.put("name", name());
    return all;
  }

  List<FieldSchema> columns() {
    return table.getSd().getCols();
  }

  TableMapping mapping() {
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (FieldSchema column : columns()) {
      names.add(column.getName());
      types.add(column.getType());
    }
    return TableMapping.of(names, types, properties());
  }

  /** Keeps the mapping among the SerDe's properties, where Hive's own handler looks for it. */
  void setMapping(String mapping) {
    tableProperties().remove(TableMapping.COLUMNS_MAPPING);
    serdeProperties().put(TableMapping.COLUMNS_MAPPING, mapping);
  }

  TableName hbaseName() {
    String name = TableMapping.tableName(properties());
    try {
      return TableName.valueOf(name);
    } catch (IllegalArgumentException e) {
      throw new HivebaseException(
          "\""
              + name
              + "\" cannot name an HBase table. Set "
              + TableMapping.TABLE_NAME
              + " to table or namespace:table, of letters, digits, _, - and .",
          e);
    }
  }

  boolean isExternal() {
    return DropRule.isExternal(tableProperties());
  }

  /** The properties, with the session's settings applied. */
  Map<String, String> resolveSettings() {
    return SessionSettings.resolve(conf, properties());
  }

  boolean mayCreate() {
    return Setting.CREATE.isEnabled(resolveSettings());
  }

  /** Marks this table as the creator of an HBase table, and returns the mark for that one. */
  String claim() {
    String mark = DropRule.newMark(properties());
    tableProperties().put(DropRule.OWNER, mark);
    return mark;
  }
}
