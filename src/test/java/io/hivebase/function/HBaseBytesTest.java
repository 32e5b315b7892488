package io.hivebase.function;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Random;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

class HBaseBytesTest {
  @Test
  void randomValuesHaveTheBytesThatHBaseGivesThem() throws HiveException {
    Random random = new Random(11);
    for (int i = 0; i < 100; i++) {
      long bits = random.nextLong() >> random.nextInt(64);
      same("boolean", bits < 0, Bytes.toBytes(bits < 0));
      same("smallint", (short) bits, Bytes.toBytes((short) bits));
      same("int", (int) bits, Bytes.toBytes((int) bits));
      same("bigint", bits, Bytes.toBytes(bits));
      same("float", bits / 7f, Bytes.toBytes(bits / 7f));
      same("double", bits / 7.0, Bytes.toBytes(bits / 7.0));
      BigDecimal decimal = new BigDecimal((bits >> i % 20) + "." + random.nextInt(99_999) + "7");
      same("decimal(38,6)", HiveDecimal.create(decimal), Bytes.toBytes(decimal));
      String text = bits + Character.toString(0xE000 + random.nextInt(0x9000));
      same("string", text, Bytes.toBytes(text));
    }
  }

  private static void same(String type, Object value, byte[] bytes) throws HiveException {
    ByteFunctionsTest.both(type, value, HexFormat.of().formatHex(bytes));
  }
}
