package io.hivebase.handler.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hive.hbase.DefaultHBaseKeyFactory;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.junit.jupiter.api.Test;

class RowSerializerTest {
  /** Cuts its keys, so long ones do not read back. */
  public static final class ShortKeys extends DefaultHBaseKeyFactory {
    @Override
    public byte[] serializeKey(Object key, StructField field) throws IOException {
      byte[] bytes = super.serializeKey(key, field);
      return Arrays.copyOf(bytes, Math.min(3, bytes.length));
    }
  }

  /** Serializes a row of the columns k and v, and gives its row key. */
  private static String key(
      String keyType, String valueType, String mapping, Map<String, String> more, Object... row)
      throws SerDeException {
    Properties table = new Properties();
    table.putAll(more);
    table.put("name", "db.t");
    table.put("columns", "k,v");
    table.put("columns.types", keyType + ":" + valueType);
    table.put("hbase.columns.mapping", mapping);
    String type = "struct<k:" + keyType + ",v:" + valueType + ">";
    BytesWritable packed =
        (BytesWritable)
            new RowSerializer(TableMapping.of(table), new Configuration(false), table)
                .serialize(
                    Arrays.asList(row),
                    TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
                        TypeInfoUtils.getTypeInfoFromTypeString(type)));
    return Bytes.toStringBinary(packed.getBytes(), 4, Bytes.toInt(packed.getBytes(), 0));
  }

  @Test
  void aKeyFactoryMakesTheKeysThatItCanReadBack() throws SerDeException {
    Map<String, String> factory = Map.of("hbase.composite.key.factory", ShortKeys.class.getName());
    String type = "struct<a:string,b:int>";
    assertThat(key(type, "int", ":key,f:v", factory, List.of("a", 1), 0)).isEqualTo("a\\x021");
    assertThatThrownBy(() -> key(type, "int", ":key,f:v", factory, List.of("a", 12), 0))
        .hasMessageContainingAll("column k", "back as");
  }

  @Test
  void aRowWithoutAKeyIsNamedByItsValues() {
    assertThatThrownBy(() -> key("string", "int", ":key,f:v", Map.of(), null, 42))
        .hasMessageContainingAll("db.t", "(null, 42)", "column k", "empty or NULL");
    assertThatThrownBy(() -> key("string", "int", ":key,f:v", Map.of(), "", 42))
        .hasMessageContaining("(\"\", 42)");
  }

  @Test
  void rowsThatWouldVanishAreRefused() {
    String map = "map<string,int>";
    assertThatThrownBy(() -> key("int", map, ":key,f:tag_.*", Map.of(), 1, Map.of("x", 1)))
        .hasMessageContainingAll("row 1", "column v", "lacks the prefix \"tag_\"");
    assertThatThrownBy(() -> key("int", map, ":key,f:", Map.of(), 1, Map.of()))
        .hasMessageContainingAll("row 1", "no value");
    assertThatThrownBy(() ->
            key("struct<a:int>", "int", ":key#b,f:v", Map.of(), Arrays.asList((Object) null), 1))
        .hasMessageContaining("field a of a binary key cannot be NULL");
  }
}
