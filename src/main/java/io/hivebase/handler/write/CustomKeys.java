package io.hivebase.handler.write;

import io.hivebase.compat.StockSerDe;
import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.Printable;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.lazy.ByteArrayRef;
import org.apache.hadoop.hive.serde2.lazy.LazyObjectBase;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.jspecify.annotations.Nullable;

/** Row keys made by a table's own key factory or composite key class. */
final class CustomKeys {
  private final StockSerDe stock;
  private final ObjectInspector inspector;

  CustomKeys(TableMapping mapping, @Nullable Configuration conf, Properties table)
      throws SerDeException {
    Properties stockTable = new Properties();
    stockTable.putAll(table);
    stockTable.setProperty(TableMapping.COLUMNS_MAPPING, mapping.stockMapping());
    stock = new StockSerDe(conf, stockTable);
    inspector = stock.getColumnInspector(mapping.key().index());
  }

  /** A composite key class only reads, and Hive writes its keys as delimited text regardless. */
  byte[] encode(Object key, StructField field) throws IOException, SerDeException {
    byte[] bytes = stock.serializeKey(key, field);
    ByteArrayRef reference = new ByteArrayRef();
    reference.setData(bytes);
    LazyObjectBase reader = stock.createKey(inspector);
    reader.init(reference, 0, bytes.length);
    String written = SerDeUtils.getJSONString(key, field.getFieldObjectInspector());
    String read = SerDeUtils.getJSONString(reader.getObject(), inspector);
    if (!values(written).equals(values(read))) {
      throw new BadValueException(
          "the table's key class would read " + Printable.quote(bytes) + " back as " + read);
    }
    return bytes;
  }

  /** Field names may differ between the statement and the table. */
  private static String values(String json) {
    return json.replaceAll("\"\\w+\":", "");
  }
}
