package io.hivebase.handler.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Codec;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.TableMapping;
import io.hivebase.mapping.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hive.hbase.HBaseSerDe;
import org.apache.hadoop.hive.hbase.PutWritable;
import org.apache.hadoop.hive.hbase.ResultWritable;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the codecs to Hive's own SerDe. */
class ValueWriterTest {
  private static final byte[] F = {'f'};

  /** A table of a key and one column, seen by both sides. */
  private static final class OneColumn {
    final HBaseSerDe stock = new HBaseSerDe();
    final StructObjectInspector row;
    final Codec codec;
    final ValueWriter writer;

    OneColumn(String column, Map<String, String> more) throws SerDeException {
      String type = RandomValues.type(column);
      Properties table = new Properties();
      table.putAll(more);
      table.put("columns", "k,v");
      table.put("columns.types", "string:" + type);
      table.put("hbase.columns.mapping", ":key,f:f" + RandomValues.storage(column));
      Configuration conf = new Configuration(false);
      conf.set("hive.local.time.zone", "UTC");
      stock.initialize(conf, table);
      row =
          (StructObjectInspector)
              TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
                  TypeInfoUtils.getTypeInfoFromTypeString("struct<k:string,v:" + type + ">"));
      codec = TableMapping.of(table).columns().get(1).codec();
      writer = new ValueWriter(codec, row.getStructFieldRef("v").getFieldObjectInspector());
    }

    byte[] ourCell(Object value) {
      ByteSink out = new ByteSink();
      assertThat(writer.take(value)).isTrue();
      writer.write(out);
      return out.toByteArray();
    }

    byte[] stockCell(Object value) throws SerDeException {
      Cell cell =
          ((PutWritable) stock.serialize(List.of("f", value), row)).getPut().get(F, F).get(0);
      return Bytes.copy(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
    }

    String stockReads(byte[] cell) throws SerDeException {
      Result result = Result.create(new Cell[] {new KeyValue(F, F, F, cell)});
      return json(stock.deserialize(new ResultWritable(result)), stock.getObjectInspector());
    }

    String json(Object value) {
      return json(Arrays.asList("f", value), row);
    }

    private static String json(Object row, ObjectInspector inspector) {
      return SerDeUtils.getJSONString(row, inspector);
    }
  }

  static List<String> columns() {
    return RandomValues.COLUMNS;
  }

  @ParameterizedTest
  @MethodSource("columns")
  void eachSideReadsWhatTheOtherWrites(String column) throws SerDeException {
    RandomValues values = new RandomValues(new Random(column.hashCode()));
    boolean binaryDecimal = column.matches("decimal.*#b");
    for (Map<String, String> settings :
        List.of(Map.<String, String>of(), Map.of("escape.delim", "\\", "collection.delim", "~"))) {
      OneColumn table = new OneColumn(column, settings);
      for (int i = 0; i < 500; i++) {
        Object value = values.next(ColumnType.parse(RandomValues.type(column)));
        byte[] ours = table.ourCell(value);
        byte[] stock = table.stockCell(value);
        if (!binaryDecimal) {
          assertThat(Bytes.toStringBinary(ours)).isEqualTo(Bytes.toStringBinary(stock));
        }
        assertThat(table.stockReads(ours)).isEqualTo(table.json(value));

        Value read = new Value();
        ByteSink again = new ByteSink();
        assertThat(table.codec.decode(stock, 0, stock.length, read)).isTrue();
        table.codec.encode(read, again);
        assertThat(again.toByteArray()).isEqualTo(ours);
      }
    }
  }

  @Test
  void nullItemsReadBackThroughHivesSerDe() throws SerDeException {
    Map<String, Object> cases =
        Map.of(
            "array<string>#s", Arrays.asList("a", null, ""),
            "array<int>#s", Arrays.asList(null, null),
            "array<array<int>>#s", Arrays.asList(null, new ArrayList<>(), Arrays.asList(1, null)),
            "struct<a:string,b:int>#s", Arrays.asList(null, null),
            "map<string,string>#s:s", Collections.singletonMap("a", null));
    for (Map.Entry<String, Object> each : cases.entrySet()) {
      OneColumn table = new OneColumn(each.getKey(), Map.of());
      assertThat(table.stockReads(table.ourCell(each.getValue())))
          .isEqualTo(table.json(each.getValue()));
    }
  }

  @Test
  void refusesValuesThatWouldReadBackAsOthers() throws SerDeException {
    OneColumn array = new OneColumn("array<string>#s", Map.of());
    assertThatThrownBy(() -> array.ourCell(List.of("b\2c"))).hasMessageContaining("separator");
    assertThatThrownBy(() -> array.ourCell(List.of(""))).hasMessageContaining("one empty item");
    assertThatThrownBy(() -> array.ourCell(List.of("a", "\\N"))).hasMessageContaining("NULL");
    assertThatThrownBy(() -> array.ourCell(Collections.singletonList(null)))
        .hasMessageContaining("stands for NULL");
    OneColumn map = new OneColumn("map<string,string>#s:s", Map.of());
    assertThatThrownBy(() -> map.ourCell(Map.of("a\3", "b"))).hasMessageContaining("separator");
    OneColumn dashed = new OneColumn("struct<a:int,b:int>#s", Map.of("collection.delim", "-"));
    assertThatThrownBy(() -> dashed.ourCell(List.of(1, -2))).hasMessageContaining("separator");
  }
}
