package io.hivebase.handler.write;

import io.hivebase.mapping.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;

/** Seeded values as Hive's standard Java objects. None is one that either handler gets wrong. */
record RandomValues(Random random) {
  /** Every type with every storage that it has, as a type and the end of its entry. */
  static final List<String> COLUMNS =
      List.of(
          "boolean#s",
          "boolean#b",
          "tinyint#s",
          "tinyint#b",
          "smallint#s",
          "smallint#b",
          "int#s",
          "int#b",
          "bigint#s",
          "bigint#b",
          "float#s",
          "float#b",
          "double#s",
          "double#b",
          "decimal(9,2)#s",
          "decimal(38,10)#s",
          "decimal(9,2)#b",
          "string#s",
          "string#b",
          "varchar(5)#s",
          "char(5)#s",
          "binary#s",
          "binary#b",
          "date#s",
          "timestamp#s",
          "array<int>#s",
          "array<array<double>>#s",
          "map<int,date>#s:s",
          "struct<a:string,b:array<bigint>,c:boolean>#s");

  static String type(String column) {
    return column.substring(0, column.indexOf('#'));
  }

  static String storage(String column) {
    return column.substring(column.indexOf('#'));
  }

  Object next(ColumnType type) {
    long number = random.nextLong() >> random.nextInt(64);
    long second = random.nextLong(-62_135_596_800L, 253_402_300_800L);
    int nanos = random.nextInt(3) * random.nextInt(500_000_000);
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (byte) number;
      case SMALLINT -> (short) number;
      case INT -> (int) number;
      case BIGINT -> number;
      case FLOAT -> number % 2 == 0 ? number / 100f : Float.intBitsToFloat(random.nextInt());
      case DOUBLE -> number % 2 == 0 ? number / 100d : Double.longBitsToDouble(random.nextLong());
      case DECIMAL -> decimal(type);
      case STRING -> text(12);
      case VARCHAR -> new HiveVarchar(text(type.maxLength()), type.maxLength());
      case CHAR -> new HiveChar(text(type.maxLength()), type.maxLength());
      case BINARY -> BigInteger.valueOf(number).toByteArray();
      case DATE -> Date.ofEpochDay((int) Math.floorDiv(second, 86_400));
      case TIMESTAMP -> Timestamp.ofEpochSecond(second, nanos);
      case TIMESTAMP_TZ -> new TimestampTZ(second, nanos, ZoneOffset.UTC);
      case ARRAY -> {
        List<Object> items = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
          items.add(next(type.children().get(0)));
        }
        yield items;
      }
      case MAP -> {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
          entries.put(next(type.children().get(0)), next(type.children().get(1)));
        }
        yield entries;
      }
      case STRUCT -> type.children().stream().map(this::next).toList();
      case UNION -> throw new IllegalArgumentException(type.toString());
    };
  }

  private HiveDecimal decimal(ColumnType type) {
    BigInteger digits =
        new BigInteger(random.nextInt(128), random).mod(BigInteger.TEN.pow(type.precision()));
    return HiveDecimal.create(
        new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale()));
  }

  private String text(int maxLength) {
    int[] symbols = "ab Z0,é中😀\t\\".codePoints().toArray();
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(maxLength + 1); i > 0; i--) {
      text.appendCodePoint(symbols[random.nextInt(symbols.length)]);
    }
    return text.toString();
  }
}
