package io.hivebase.handler.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.HiveOnHBase;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hive.hbase.DefaultHBaseKeyFactory;
import org.apache.hadoop.hive.hbase.HBaseCompositeKey;
import org.apache.hadoop.hive.hbase.HBaseScanRange;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.lazy.ByteArrayRef;
import org.apache.hadoop.hive.serde2.lazy.objectinspector.LazySimpleStructObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

/** Tables that use the stock handler's rarer features read the same through both handlers. */
class StockFeaturesTest extends HiveOnHBase {
  private static final String AVRO =
      "'avro.v.serialization.type'='avro', 'avro.v.avro.schema.literal'='{\"type\":\"record\","
          + "\"name\":\"R\",\"fields\":[{\"name\":\"n\",\"type\":\"int\"},{\"name\":\"s\",\"type\":\"string\"}]}'";

  /** Two fields of one byte each. */
  public static final class TwoLetters extends HBaseCompositeKey {
    private byte[] key;

    public TwoLetters(
        LazySimpleStructObjectInspector inspector, Properties table, Configuration conf) {
      super(inspector);
    }

    @Override
    public void init(ByteArrayRef bytes, int start, int length) {
      key = bytes.getData();
    }

    @Override
    public Object getField(int index) {
      return toLazyObject(index, Arrays.copyOfRange(key, index, index + 1));
    }
  }

  /** Claims that only keys from "b" on can match, so a query shows whether it was asked. */
  public static final class FromB extends DefaultHBaseKeyFactory {
    @Override
    public DecomposedPredicate decomposePredicate(
        JobConf job, Deserializer serDe, ExprNodeDesc predicate) {
      HBaseScanRange range = new HBaseScanRange();
      range.setStartRow(Bytes.toBytes("b"));
      DecomposedPredicate decomposed = new DecomposedPredicate();
      decomposed.pushedPredicate = (ExprNodeGenericFuncDesc) predicate;
      decomposed.pushedPredicateObject = range;
      return decomposed;
    }
  }

  @Test
  void bothHandlersGiveTheSameRows() throws Exception {
    RawTables raw = new RawTables(TestHBase.connection());
    raw.create("stock_features", "f", "avro", "nested", "bin", "pair", "time");
    raw.put(
        "stock_features",
        "ax f:v=1",
        "by f:v=2",
        "r avro:v=" + avroFile(),
        "a~7 pair:v=x",
        "b pair:v=y");
    raw.put(
        "stock_features",
        "r nested:a=1\\x022",
        "r nested:s=x\\x02p\\x03q",
        "r nested:m=k\\x031",
        "r nested:tag_a=u\\x04v",
        "r nested:u=1\\x02text");
    raw.put(
        "stock_features",
        "\\x00\\x00\\x00\\x05 bin:n=\\x00\\x09",
        "\\x00\\x00\\x00\\x05 bin:t=12",
        "\\x00\\x00\\x00\\x05 bin:b=\\x01");
    raw.put(
        "stock_features",
        "r time:t=2020-01-02\\x2003:04:05.6",
        "r time:o=02/01/2020",
        "r time:z=2020-01-02\\x2003:04:05.0\\x20UTC");

    assertThat(
            same(
                "(k struct<a:string,b:string>, v int)",
                ":key,f:v",
                "'hbase.composite.key.class'='" + TwoLetters.class.getName() + "'",
                "WHERE k.b = 'y'"))
        .containsExactly("{\"a\":\"b\",\"b\":\"y\"}\t2");
    assertThat(
            same(
                "(k string, v int)",
                ":key,f:v",
                "'hbase.composite.key.factory'='" + FromB.class.getName() + "'",
                "WHERE k > ''"))
        .containsExactly("by\t2");
    assertThat(same("(k string, v struct<n:int,s:string>)", ":key,avro:v", AVRO, ""))
        .containsExactly("r\t{\"n\":7,\"s\":\"hi\"}");
    assertThat(same("", ":key,avro:v", AVRO + ", 'hbase.struct.autogenerate'='true'", ""))
        .containsExactly("r\t{\"n\":7,\"s\":\"hi\"}");
    assertThat(
            same(
                "(k struct<a:string,b:int>, v string)",
                ":key,pair:v",
                "'collection.delim'='~'",
                ""))
        .hasSize(2);
    assertThat(
            same(
                "(k string, a array<int>, s struct<x:string,y:array<string>>, m map<string,int>, p map<string,array<string>>, u uniontype<int,string>)",
                ":key,nested:a,nested:s,nested:m,nested:tag_.*,nested:u",
                "'hbase.scan.cacheblock'='true'",
                ""))
        .containsExactly(
            "r\t[1,2]\t{\"x\":\"x\",\"y\":[\"p\",\"q\"]}\t{\"k\":1}\t{\"tag_a\":[\"u\",\"v\"]}\t{1:\"text\"}");
    assertThat(
            same(
                "(k int, n smallint, t int, b boolean)",
                "bin:n,bin:t#s,bin:b",
                "'hbase.table.default.storage.type'='binary'",
                ""))
        .containsExactly("5\t9\t12\ttrue");
    assertThat(
            same(
                "(k string, t timestamp, z timestamp with local time zone, ts timestamp)",
                ":key,time:t,time:z,:timestamp",
                "'a'='b'",
                ""))
        .hasSize(1);
    assertThat(
            same("(k string, o timestamp)", ":key,time:o", "'timestamp.formats'='dd/MM/yyyy'", ""))
        .containsExactly("r\t2020-01-02 00:00:00");
  }

  private List<String> same(String columns, String mapping, String properties, String where) {
    List<List<String>> results =
        List.of(HandlerSession.STOCK, HandlerSession.OURS).stream()
            .map(handler -> {
              shell.execute("DROP TABLE IF EXISTS t");
              shell.execute(
                  ("CREATE EXTERNAL TABLE t %s STORED BY '%s' WITH SERDEPROPERTIES ('hbase.columns.mapping'='%s', %s)"
                          + " TBLPROPERTIES ('hbase.table.name'='stock_features')")
                      .formatted(columns, handler, mapping, properties));
              return shell.executeQuery("SELECT * FROM t " + where);
            })
            .toList();
    assertThat(results.get(1)).isEqualTo(results.get(0));
    return results.get(1);
  }

  /** Hive expects an Avro container file in the cell. */
  private static String avroFile() throws Exception {
    Schema schema = new Schema.Parser().parse(AVRO.substring(AVRO.indexOf('{'), AVRO.length() - 1));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      file.create(schema, bytes)
          .append(new GenericRecordBuilder(schema).set("n", 7).set("s", "hi").build());
    }
    return HexFormat.of().withPrefix("\\x").withUpperCase().formatHex(bytes.toByteArray());
  }
}
