package io.hivebase.handler.read;

import static io.hivebase.handler.read.DirectRead.call;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.range.KeyRanges;
import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Hive's own evaluator decides which keys satisfy a predicate, under casts and constants of any
 * type. The ranges must hold them all.
 */
class ConditionsTest {
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "-0.0",
          "1",
          "-1",
          "2",
          "1.5",
          "-1.5",
          "0.1",
          "1.0000000000000000000001",
          "07",
          "10",
          "127",
          "128",
          "256",
          "-129",
          "16777216",
          "16777217",
          "9007199254740992",
          "9007199254740993",
          "9223372036854775807",
          "-9223372036854775808",
          "NaN",
          "Infinity",
          "1e37");
  private static final List<String> TEXTS =
      List.of(
          "a", "a ", "a\t", " a", "ab", "abc", "abcd", "a%", "1", "01", "10", "é", "～", "😀",
          "\uFFFD");
  private static final List<String> TYPES =
      List.of(
          "tinyint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal(5,1)",
          "decimal(38,0)",
          "decimal(38,22)",
          "string",
          "varchar(2)",
          "varchar(9)",
          "char(2)",
          "char(9)");

  private final Random random = new Random(13);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tinyint#b",
        "int#b",
        "bigint#b",
        "bigint#s",
        "float#b",
        "double#b",
        "double#s",
        "decimal(38,0)#s",
        "decimal(9,2)#s",
        "string#s",
        "varchar(3)#s",
        "char(3)#s"
      })
  void noKeyThatHiveAcceptsIsLeftOut(String declaration) throws Exception {
    String type = declaration.split("#")[0];
    Properties table = new Properties();
    table.putAll(
        Map.of(
            "columns",
            "k,v",
            "columns.types",
            type + ":string",
            "hbase.columns.mapping",
            ":key#" + declaration.split("#")[1] + ",f:v"));
    RowSchema schema = new RowSchema(new Configuration(false), table);
    Column key = schema.mapping().key();
    List<String> pool = key.type().isText() ? TEXTS : NUMBERS;
    CellReader reader = schema.readers().of(key);
    int narrowed = 0;
    for (int round = 0; round < 1500; round++) {
      ExprNodeDesc predicate;
      try {
        predicate = predicate(type, pool);
      } catch (UDFArgumentException refusedByHive) {
        continue;
      }
      ByteRanges ranges = KeyRanges.of(new Conditions(schema.mapping()).of(predicate), key);
      narrowed += ranges.isAll() ? 0 : 1;
      ExprNodeEvaluator<?> hive = ExprNodeEvaluatorFactory.get(predicate);
      PrimitiveObjectInspector outcome =
          (PrimitiveObjectInspector) hive.initialize(schema.inspector());
      for (String text : pool) {
        byte[] stored = stored(key, text);
        if (ranges.within(ByteRange.point(stored)).isEmpty() && isReadable(reader, stored)) {
          Object[] row = {reader.read(stored, 0, stored.length), null};
          assertThat(outcome.getPrimitiveJavaObject(hive.evaluate(row)))
              .as(() -> "key " + text + " under " + predicate.getExprString() + ", " + predicate)
              .isNotEqualTo(true);
        }
      }
    }
    assertThat(narrowed).isGreaterThan(40);
  }

  private ExprNodeDesc predicate(String type, List<String> pool) throws Exception {
    ExprNodeDesc operand = LiveReadTest.column("k", type);
    while (random.nextInt(4) == 0) {
      operand = cast(operand, pick(TYPES));
    }
    ExprNodeDesc test =
        switch (random.nextInt(5)) {
          case 0 ->
              call(
                  "between",
                  new ExprNodeConstantDesc(random.nextBoolean()),
                  operand,
                  constant(type, pool),
                  constant(type, pool));
          case 1 -> call("in", operand, constant(type, pool), constant(type, pool));
          case 2 -> call(pick(List.of("=", "<", ">=")), constant(type, pool), operand);
          default ->
              call(
                  pick(List.of("=", "=", "<=>", "<>", "<", "<=", ">", ">=")),
                  operand,
                  constant(type, pool));
        };
    return random.nextInt(4) == 0 ? call("not", test) : test;
  }

  private ExprNodeDesc constant(String type, List<String> pool) throws Exception {
    String text = pick(pool);
    HiveDecimal exact = HiveDecimal.create(text);
    if (exact != null && random.nextInt(4) == 0) {
      int scale = exact.scale();
      return new ExprNodeConstantDesc(
          TypeInfoFactory.getDecimalTypeInfo(
              Math.max(1, Math.max(exact.precision(), scale)), scale),
          exact);
    }
    return cast(new ExprNodeConstantDesc(text), random.nextInt(3) == 0 ? type : pick(TYPES));
  }

  private static ExprNodeDesc cast(ExprNodeDesc value, String type) throws Exception {
    return ParseUtils.createConversionCast(value, TypeInfoFactory.getPrimitiveTypeInfo(type));
  }

  private static byte[] stored(Column key, String text) {
    if (!key.codec().binary()) {
      return Bytes.toBytes(text);
    }
    long whole = text.matches("NaN|Infinity") ? 0 : new BigDecimal(text).longValue();
    return switch (key.type().kind()) {
      case TINYINT -> new byte[] {(byte) whole};
      case INT -> Bytes.toBytes((int) whole);
      case FLOAT -> Bytes.toBytes(Float.parseFloat(text));
      case DOUBLE -> Bytes.toBytes(Double.parseDouble(text));
      default -> Bytes.toBytes(whole);
    };
  }

  private static boolean isReadable(CellReader reader, byte[] stored) {
    try {
      reader.read(stored, 0, stored.length);
      return true;
    } catch (BadValueException e) {
      return false;
    }
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
