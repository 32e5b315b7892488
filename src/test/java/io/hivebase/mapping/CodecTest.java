package io.hivebase.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.hivebase.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.LocalDate;
import java.util.Base64;
import java.util.Random;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodecTest {
  private final Random random = new Random(7);
  private final Value value = new Value();

  private static Codec codec(String type) {
    return Codec.of(ColumnType.parse(type.replace("#b", "")), type.endsWith("#b"));
  }

  private boolean decode(Codec codec, byte[] cell) {
    byte[] padded = Bytes.add(new byte[] {'9'}, cell, new byte[] {'9'});
    return codec.decode(padded, 1, cell.length, value);
  }

  private String encode(Codec codec) {
    ByteSink out = new ByteSink(0);
    codec.encode(value, out);
    return new String(out.toByteArray(), ISO_8859_1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int | +007 | 7
          int | 7.0 | 7
          int | '' | NULL
          int | \\x5CN | NULL
          int#b | \\x5CN | NULL
          int#b | '' | NULL
          smallint#b | \\x5CN | 23630
          bigint#b | \\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFE | -2
          boolean | TRUE | true
          boolean#b | \\xFF | true
          boolean#b | \\x01 | true
          boolean#b | \\x00 | false
          double | 1 | 1.0
          double | 1.0E10 | 1.0E10
          float | -Infinity | -Infinity
          decimal(10,2) | 1.5 | 1.50
          decimal(10,2)#b | 1.5 | 1.50
          decimal(10,2)#b | \\x01\\x01\\x0F | 1.50
          decimal(10,2)#b | \\x02\\x03\\x12\\xD6\\x87 | 12345.67
          decimal(10,2)#b | \\x00\\x00\\x00\\x01\\xF1 | -1.50
          string | '' | ''
          string | \\x5CN | NULL
          char(4) | cd | 'cd  '
          date | 2020-1-2 | 2020-01-02
          timestamp | 2020-01-02T03:04:05.500 | 2020-01-02 03:04:05.5
          timestamp with local time zone | 2020-01-02 03:04:05.0 Asia/Tokyo | 2020-01-01 18:04:05.0 UTC
          """)
  void readsCells(String type, String cell, String text) {
    boolean present = decode(codec(type), Bytes.toBytesBinary(cell));
    assertThat(present ? encode(codec(type.replace("#b", ""))) : "NULL").isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int | \\x00\\x00\\x00\\x07 | cannot read "\\x00\\x00\\x00\\x07" | add #b
          int | ' 7' | cannot read | STRING
          int | 7.9 | cannot read | STRING
          tinyint | 128 | outside -128 to 127 | wider
          int#b | \\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x07 | 8 bytes, not 4 | BIGINT
          int#b | 12 | 2 bytes, not 4 | #s
          boolean | t | cannot read | #b
          boolean#b | 0 | not 00, 01 or FF | TINYINT
          float | 1e39 | range | DOUBLE
          decimal(4,1) | 1.25 | decimal places | more digits
          decimal(4,1) | \\x01\\x01\\x0F | cannot read | add #b
          varchar(2) | abc | more than 2 characters | longer
          binary | hello | not base64 | #b
          date | 2020-02-31 | cannot read | STRING
          date | 2020-02-01 10:00:00 | no time of day | TIMESTAMP
          array<int> | 1\\x02x | cannot read "x" | STRING
          struct<a:int> | 1\\x022 | more than 1 fields | Declare them all
          map<int,string> | a\\x03b | cannot read "a" | STRING
          """)
  void refusesCellsOfAnotherType(String type, String cell, String reason, String remedy) {
    assertThatThrownBy(() -> decode(codec(type), Bytes.toBytesBinary(cell)))
        .hasMessageContaining(reason)
        .isInstanceOfSatisfying(
            BadValueException.class, e -> assertThat(e.remedy()).contains(remedy));
  }

  @Test
  void integersAreThoseOfTheJdkAndOfHBase() {
    Codec text = codec("bigint");
    Codec binary = codec("bigint#b");
    for (int i = 0; i < 100_000; i++) {
      long number = random.nextLong() >> random.nextInt(64);
      if (i < 57) {
        number = Digits.powerOfTen(i / 3) + i % 3 - 1;
      }
      value.setLong(number);
      assertEquals(Long.toString(number), encode(text));
      assertEquals(new String(Bytes.toBytes(number), ISO_8859_1), encode(binary));
      decode(text, Long.toString(number).getBytes(UTF_8));
      assertEquals(number, value.getLong());
    }
  }

  @Test
  void floatingPointTextIsThatOfTheJdk() {
    Codec doubles = codec("double");
    Codec floats = codec("float");
    for (int i = 0; i < 300_000; i++) {
      BigDecimal decimal =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(24) - 4);
      String text = i % 2 == 0 ? decimal.toString() : decimal.toPlainString();
      decode(doubles, text.getBytes(UTF_8));
      assertEquals(Double.parseDouble(text), value.getDouble(), text);
      assertEquals(Double.toString(Double.parseDouble(text)), encode(doubles));
      decode(floats, text.getBytes(UTF_8));
      assertEquals(Float.parseFloat(text), value.getDouble(), text);
      assertEquals(Float.toString(Float.parseFloat(text)), encode(floats));
    }
  }

  @Test
  void decimalsAreThoseOfTheJdk() {
    for (int i = 0; i < 50_000; i++) {
      int precision = 1 + random.nextInt(38);
      int scale = random.nextInt(precision + 1);
      Codec codec = codec("decimal(" + precision + "," + scale + ")#b");
      BigInteger unscaled = new BigInteger(random.nextInt(128), random);
      BigDecimal number = new BigDecimal(unscaled.mod(BigInteger.TEN.pow(precision)), scale);
      number = i % 2 == 0 ? number : number.negate();
      decode(codec, number.stripTrailingZeros().toString().getBytes(UTF_8));
      assertEquals(number, value.getDecimal());
      assertEquals(number.toPlainString(), encode(codec));
      decode(codec, Bytes.toBytes(number));
      assertEquals(number, value.getDecimal());
    }
  }

  @Test
  void everyDayIsThatOfTheJdk() {
    Codec codec = codec("date");
    assertEquals(LocalDate.of(1, 1, 1).toEpochDay(), Moments.FIRST_DAY);
    assertEquals(LocalDate.of(9999, 12, 31).toEpochDay(), Moments.LAST_DAY);
    for (long day = Moments.FIRST_DAY; day <= Moments.LAST_DAY; day++) {
      String text = LocalDate.ofEpochDay(day).toString();
      decode(codec, text.getBytes(UTF_8));
      assertEquals(day, value.getLong());
      assertEquals(text, encode(codec));
    }
    value.setLong(Moments.LAST_DAY + 1);
    assertThatThrownBy(() -> encode(codec)).hasMessageContaining("years 1 to 9999");
  }

  @Test
  void base64AndUtf8AreThoseOfTheJdk() {
    Codec codec = codec("binary");
    for (int i = 0; i < 100_000; i++) {
      byte[] bytes = new byte[random.nextInt(5)];
      random.nextBytes(bytes);
      decode(codec, (i % 2 == 0 ? Base64.getEncoder() : Base64.getUrlEncoder()).encode(bytes));
      assertEquals(Base64.getEncoder().encodeToString(bytes), encode(codec));
      boolean valid =
          !UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(8), true)
              .isError();
      assertEquals(valid, Utf8.isValid(bytes, 0, bytes.length));
    }
  }

  @Test
  void javaEncodingsAreThoseOfHBase() {
    ByteSink out = new ByteSink(0);
    JavaBytes.writeBoolean(true, out);
    JavaBytes.writeFloat(-1.5f, out);
    JavaBytes.writeDouble(Math.PI, out);
    JavaBytes.writeDecimal(new BigDecimal("-12.50"), out);
    byte[][] expected = {
      Bytes.toBytes(true),
      Bytes.toBytes(-1.5f),
      Bytes.toBytes(Math.PI),
      Bytes.toBytes(new BigDecimal("-12.50"))
    };
    assertThat(out.toByteArray()).isEqualTo(Bytes.add(expected));
  }

  @Test
  void messagesShowBytesBriefly() {
    assertThat(Printable.quote(Bytes.toBytesBinary("\\xC3\\xA9\\x09\\xFF")))
        .isEqualTo("\"é\\x09\\xFF\"");
    assertThat(Printable.quote(new byte[1000])).endsWith("...\" (1000 bytes)");
  }
}
