package io.hivebase.handler.read;

import io.hivebase.compat.StockJar;
import io.hivebase.compat.StockSerDe;
import io.hivebase.handler.SessionSettings;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySerDeParameters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** A table's mapping, with the objects that its columns are read into. */
public final class RowSchema {
  /** Hive's own copies of a table's properties are escaped, and show through in other tables. */
  private static final String SAVED = "hivebase.read.table";

  private final TableMapping mapping;
  private final LazySerDeParameters text;
  private final @Nullable StockSerDe stock;

  public RowSchema(@Nullable Configuration conf, Properties table) throws SerDeException {
    Properties properties = new Properties();
    table.stringPropertyNames().forEach(name -> properties.put(name, table.getProperty(name)));
    if (properties.getProperty(serdeConstants.LIST_COLUMN_TYPES, "").isEmpty()) {
      // With hbase.struct.autogenerate, this adds the columns to the properties.
      StockJar.require("A table without a column list");
      new StockSerDe(conf, properties);
    }
    mapping = TableMapping.of(properties);
    text = new LazySerDeParameters(conf, properties, RowSchema.class.getName());
    stock = openStockSerDe(mapping, conf, properties);
  }

  private static @Nullable StockSerDe openStockSerDe(
      TableMapping mapping, @Nullable Configuration conf, Properties properties)
      throws SerDeException {
    for (Column column : mapping.columns()) {
      if (column.custom()) {
        StockJar.require("Table " + mapping.tableName() + ", " + column + ",");
        properties.setProperty(TableMapping.COLUMNS_MAPPING, mapping.stockMapping());
        return new StockSerDe(conf, properties);
      }
    }
    return null;
  }

  static RowSchema load(Configuration job) throws SerDeException {
    Properties table = new Properties();
    table.putAll(TableMapping.load(job.getRaw(SAVED)).properties());
    return new RowSchema(job, table);
  }

  /** Hands the table to its readers. */
  public void save(Configuration session, Map<String, String> jobProperties) {
    TableMapping resolved = SessionSettings.resolve(session, mapping);
    jobProperties.put(SAVED, resolved.save());
    jobProperties.put(
        Setting.CONNECT_TIMEOUT.getKey(), Setting.CONNECT_TIMEOUT.getValue(resolved.properties()));
    jobProperties.put(
        Snapshot.CHOSEN,
        mapping.properties().getOrDefault(Snapshot.NAME, session.get(Snapshot.NAME, "")));
  }

  public TableMapping mapping() {
    return mapping;
  }

  /** Hive's own SerDe, which tables with custom columns have, and they only. */
  public StockSerDe getStockSerDe() {
    return Objects.requireNonNull(stock);
  }

  boolean hasKeyFactory() {
    return mapping.properties().containsKey("hbase.composite.key.factory");
  }

  /** All inspectors are Hive's own, since Hive caches them for longer than ADD JAR lasts. */
  public StructObjectInspector inspector() throws SerDeException {
    List<ObjectInspector> columns = new ArrayList<>();
    for (Column column : mapping.columns()) {
      columns.add(
          column.custom()
              ? getStockSerDe().getColumnInspector(column.index())
              : readers().inspector(column));
    }
    String comments = mapping.properties().getOrDefault("columns.comments", "");
    // CREATE TABLE AS SELECT has no comments, and Hive takes no null for one.
    String[] each = Arrays.copyOf(comments.split("\0", columns.size()), columns.size());
    Arrays.setAll(each, i -> each[i] == null ? "" : each[i]);
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        text.getColumnNames(), columns, Arrays.asList(each));
  }

  CellReaders readers() {
    return new CellReaders(text);
  }
}
