package io.hivebase.function;

import static io.hivebase.function.Calls.call;
import static io.hivebase.function.Calls.column;
import static io.hivebase.function.Calls.constant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

/** {@link Hive4IT} runs these again. */
class ByteFunctionsTest {
  @Test
  void everyTypeHasItsLiteralBytes() throws HiveException {
    both("boolean", true, "ff");
    both("tinyint", (byte) -2, "fe");
    both("smallint", (short) 258, "0102");
    both("int", -1, "ffffffff");
    both("bigint", 7L, "0000000000000007");
    both("float", 1.5f, "3fc00000");
    both("double", -2.0, "c000000000000000");
    both("decimal(4,2)", HiveDecimal.create("1.5"), "000000010f");
    both("decimal(2,2)", HiveDecimal.ZERO, "0000000000");
    both("decimal(5,2)", HiveDecimal.create("100.00"), "0000000064");
    both("string", "é", "c3a9");
    both("string", "", "");
    both("varchar(3)", new HiveVarchar("a ", 3), "6120");
    both("char(3)", new HiveChar("a", 3), "61");
    both("binary", new byte[] {0, -1}, "00ff");
  }

  @Test
  void rowKeysAreReadBackByOffset() throws HiveException {
    Object key =
        call(new RowKey(), column("int", 1), column("smallint", (short) 7), column("string", "ab"))
            .value();
    assertThat(key).isEqualTo(HexFormat.of().parseHex("0000000100076162"));
    assertThat(read("000000020096", "decimal(2,1)", 0)).isEqualTo(HiveDecimal.create("1.5"));
    assertThat(read("0000000100076162", "int", 0)).isEqualTo(1);
    assertThat(read("0000000100076162", "SMALLINT", 4)).isEqualTo((short) 7);
    assertThat(read("0000000100076162", "string", 6)).isEqualTo("ab");
  }

  @Test
  void nullGivesNull() throws HiveException {
    assertThat(call(new ToBytes(), column("int", null)).value()).isNull();
    assertThat(call(new RowKey(), column("int", 1), column("string", null)).value()).isNull();
    assertThat(call(new FromBytes(), column("binary", null), constant("int")).value()).isNull();
    assertThat(read("00", "tinyint", null)).isNull();
  }

  @Test
  void aWrongWidthOrAValueThatDoesNotFitIsAnError() {
    refused("0000000000000007", "int", "the 8 bytes \"\\x00");
    refused("0007", "int", "as int: it takes 4.");
    refused("", "boolean", "it takes 1.");
    refused("00000002", "decimal(4,2)", "no value of that type");
    refused("000000030097", "decimal(4,2)", "no value of that type");
    refused("000000000097", "decimal(4,2)", "no value of that type");
    refused("800000000a", "decimal(4,2)", "no value of that type");
    refused("616263", "varchar(2)", "no value of that type");
    refused("ff", "string", "no value of that type");
    refused("00", "date", "the type cannot be 'date'");
    assertThatThrownBy(() -> read("00000007", "int", 1)).hasMessageContaining("at offset 1");
    assertThatThrownBy(() -> read("00000007", "int", -1)).hasMessageContaining("at offset -1");
    assertThatThrownBy(() -> read("61", "string", 2)).hasMessageContaining("at offset 2");
  }

  /** The value has these bytes, and they read back as the value. */
  static void both(String type, Object value, String hex) throws HiveException {
    byte[] bytes = HexFormat.of().parseHex(hex);
    assertThat(call(new ToBytes(), column(type, value)).value()).isEqualTo(bytes);
    Calls.Outcome read = call(new FromBytes(), column("binary", bytes), constant(type));
    assertThat(read.type()).isEqualTo(type);
    assertThat(read.value()).isEqualTo(value);
  }

  private static Object read(String hex, String type, Integer offset) throws HiveException {
    byte[] bytes = HexFormat.of().parseHex(hex);
    return call(new FromBytes(), column("binary", bytes), constant(type), column("int", offset))
        .value();
  }

  private static void refused(String hex, String type, String message) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    assertThatThrownBy(() -> call(new FromBytes(), column("binary", bytes), constant(type)))
        .hasMessageContainingAll("from_bytes: ", message);
  }
}
