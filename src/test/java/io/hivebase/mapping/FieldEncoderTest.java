package io.hivebase.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.HivebaseException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldEncoderTest {
  private static final Spelling UNSTATED = new Spelling(null, null);

  /** A type that ends in #b is stored in binary. */
  private static String encode(String type, String text, Spelling spelling) {
    Codec codec = Codec.of(ColumnType.parse(type.replace("#b", "")), type.endsWith("#b"));
    byte[] padded = ("99" + text + "99").getBytes(UTF_8);
    ByteSink out = new ByteSink(0);
    boolean present = FieldEncoder.of(codec, spelling).encode(padded, 2, padded.length - 4, out);
    return present ? Bytes.toStringBinary(out.toByteArray()) : "NULL";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          int | 7 | 7
          int | " +007 " | 7
          int | -0 | 0
          int | 7.00 | 7
          int | 1e3 | 1000
          int | 1,234,567 | 1234567
          int | 12,34,567 | 1234567
          int | 1 234 | 1234
          int | 1'234 | 1234
          int | 2147483647 | 2147483647
          int | "  " | NULL
          tinyint | -128 | -128
          bigint | -9223372036854775808 | -9223372036854775808
          bigint | 9,223,372,036,854,775,807 | 9223372036854775807
          tinyint#b | -2 | \\xFE
          smallint#b | 23630 | \\x5CN
          int#b | 1 | \\x00\\x00\\x00\\x01
          bigint#b | -1 | \\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF
          float | 0.1 | 0.1
          float | 16777216 | 1.6777216E7
          double | 1.50 | 1.5
          double | 3 | 3.0
          double | .5 | 0.5
          double | -0.0 | -0.0
          double | 10000000000 | 1.0E10
          double | 0.10000000000000001 | 0.1
          double | 1,234.5 | 1234.5
          double | −12.25 | -12.25
          decimal(9,2) | １２３４．５ | 1234.50
          double | -inf | -Infinity
          double | nan | NaN
          float#b | 1.5 | ?\\xC0\\x00\\x00
          double#b | -2 | \\xC0\\x00\\x00\\x00\\x00\\x00\\x00\\x00
          decimal(5,2) | 1.5 | 1.50
          decimal(5,2) | -.050 | -0.05
          decimal(2,2) | 0 | 0.00
          decimal(5,0) | 12e2 | 1200
          decimal(5,2)#b | 1.5 | 1.50
          decimal(38,20) | 123456789012345678.5 | 123456789012345678.50000000000000000000
          boolean | TRUE | true
          boolean | n | false
          boolean | 1 | true
          boolean#b | Yes | \\x01
          string | " a " | " a "
          string | "" | ""
          varchar(2) | éé | \\xC3\\xA9\\xC3\\xA9
          char(3) | é | "\\xC3\\xA9  "
          binary | AP8 | AP8=
          binary#b | AP8= | \\x00\\xFF
          date | 2026-1-2 | 2026-01-02
          date | 2026/01/02 | 2026-01-02
          date | 20260102 | 2026-01-02
          date | 2026年1月2日 | 2026-01-02
          date | 13/02/2026 | 2026-02-13
          date | 2/13/2026 | 2026-02-13
          date | 02.02.2026 | 2026-02-02
          date | 2-JAN-2026 | 2026-01-02
          date | September 2, 2026 | 2026-09-02
          date | 1969-12-31 00:00:00 | 1969-12-31
          timestamp | 2026-01-02 | 2026-01-02 00:00:00
          timestamp | 2026-01-02T03:04:05.120 | 2026-01-02 03:04:05.12
          timestamp | 2026-01-02T03:04:05Z | 2026-01-02 03:04:05
          timestamp | 2026-01-02 03:04:05+02:00 | 2026-01-02 01:04:05
          timestamp | 1/13/2026 12:05 AM | 2026-01-13 00:05:00
          timestamp | 0001-01-01 0:00:00.000000001 | 0001-01-01 00:00:00.000000001
          timestamp with local time zone | 2026-07-02 03:04:05 Europe/Paris | 2026-07-02 01:04:05.0 UTC
          """)
  void storesTheCanonicalForm(String type, String text, String cell) {
    assertThat(encode(type, text, UNSTATED)).isEqualTo(cell);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '\'',
      textBlock =
          """
          int | 4O | cannot read "4O"
          int | - | cannot read
          int | 7.9 | not a whole number
          int | 2147483648 | outside -2147483648 to 2147483647
          int | 3,000,000,000 | outside
          bigint | 9223372036854775808 | outside
          bigint | 92233720368547758080 | outside
          bigint | 1.23457E+11 | last digits are missing
          int | 1,234 | --decimal-comma
          int | 1.000 | --no-decimal-comma
          int | −1.000 | --no-decimal-comma
          int | 1,23,4 | cannot read
          double | 1,234 | --decimal-comma
          double | 1,5 | --decimal-comma
          double | 1.234,5 | --decimal-comma
          double | 1d | cannot read
          double | 0x1p3 | cannot read
          double | 1e999 | outside
          double | 1e-999 | outside
          double | 9007199254740993 | would round it
          float | 16777217 | would round it to 1.6777216E7
          float | 3.141592653589793 | would round it
          decimal(4,1) | 1.25 | more than 1 decimal places
          decimal(4,1) | 1000 | more than 3 digits
          decimal(4,1) | 1e9999 | more than 3 digits
          boolean | 2 | neither
          varchar(2) | abc | more than 2 characters
          string | \\N | stands for NULL
          binary | hello | not base64
          date | 2026-02-30 | no such date
          date | 01/02/2026 | --date-format dd/MM/yyyy or MM/dd/yyyy
          date | 13.02.26 | --date-format dd.MM.yy
          date | 01022026 | --date-format
          date | 46023 | --date-format
          date | 2026-01-02 10:00 | no time of day
          timestamp | 2026-01-02 24:00:00 | no such date or time
          timestamp | 2026-01-02 03:04:05.1234567891 | --date-format
          timestamp with local time zone | 2026-01-02 03:04:05 | needs a time zone
          timestamp with local time zone | 2026-10-25 02:30 Europe/Paris | clocks change
          array<int> | x | cannot read "x"
          """)
  void refusesWhatWouldBeRoundedCutOrGuessed(String type, String text, String message) {
    assertThatThrownBy(() -> encode(type, text, UNSTATED))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theDecimalMarkSettlesAmbiguousNumbers() {
    Spelling comma = new Spelling(null, true);
    Spelling point = new Spelling(null, false);
    assertThat(encode("double", "1,234", comma)).isEqualTo("1.234");
    assertThat(encode("double", "1,234", point)).isEqualTo("1234.0");
    assertThat(encode("int", "1.000", comma)).isEqualTo("1000");
    assertThat(encode("int", "1.000", point)).isEqualTo("1");
    assertThat(encode("decimal(9,2)", "-1\u00A0234,5", comma)).isEqualTo("-1234.50");
    assertThatThrownBy(() -> encode("double", "1.5", comma)).hasMessageContaining("thousands");
  }

  @Test
  void theDateFormatSettlesAmbiguousDates() {
    Spelling dayFirst = new Spelling("dd/MM/yyyy", null);
    assertThat(encode("date", "01/02/2026", dayFirst)).isEqualTo("2026-02-01");
    assertThat(encode("date", "1/2/2026", dayFirst)).isEqualTo("2026-02-01");
    assertThat(encode("date", "2026-02-01", dayFirst)).isEqualTo("2026-02-01");
    assertThat(encode("timestamp", "01/02/2026 13:00", dayFirst)).isEqualTo("2026-02-01 13:00:00");
    assertThat(encode("date", "01022026", new Spelling("ddMMyyyy", null))).isEqualTo("2026-02-01");
    assertThat(encode("date", "2026-01-02", new Spelling("yyyy-dd-MM", null)))
        .isEqualTo("2026-02-01");
    Spelling withTime = new Spelling("MM/dd/yy hh:mm a", null);
    assertThat(encode("timestamp", "01/02/26 1:00 pm", withTime)).isEqualTo("2026-01-02 13:00:00");
    assertThat(encode("date", "01/02/2026", new Spelling("dd/MM/yyyy HH:mm", null)))
        .isEqualTo("2026-02-01");
    assertThatThrownBy(() -> encode("date", "02/13/2026", dayFirst))
        .hasMessageContaining("dd/MM/yyyy");
    assertThatThrownBy(() -> encode("date", "31/02/2026", dayFirst))
        .hasMessageContaining("no such date");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dd/mm/yyyy", "DD/MM/YYYY", "%d/%m/%Y", "dd/MM/yyyy hh:mm", "qqqqqq"})
  void refusesAPatternThatLosesPartOfTheDate(String pattern) {
    assertThatThrownBy(() -> new Spelling(pattern, null))
        .isInstanceOf(HivebaseException.class)
        .hasMessageContaining("--date-format");
  }

  private static String key(String type, Map<String, String> properties, String... fields) {
    TableMapping mapping = TableMapping.of(List.of("k", "v"), List.of(type, "string"), properties);
    ByteSink out = new ByteSink();
    for (int i = 0; i < fields.length; i++) {
      byte[] text = fields[i].getBytes(UTF_8);
      FieldEncoder.ofKeyField((StructCodec) mapping.key().codec(), i, UNSTATED)
          .encode(text, 0, text.length, out);
    }
    return Bytes.toStringBinary(out.toByteArray());
  }

  @Test
  void buildsStructKeysFieldByField() {
    Map<String, String> binary = Map.of("hbase.columns.mapping", ":key#b,f:v");
    assertThat(key("struct<a:int,b:boolean,c:string>", binary, "1", "true", "x"))
        .isEqualTo("\\x00\\x00\\x00\\x01\\xFFx");
    Map<String, String> tilde = Map.of("collection.delim", "~");
    assertThat(key("struct<a:string,b:int>", tilde, "y", "02")).isEqualTo("y~2");
    assertThatThrownBy(() -> key("struct<a:string,b:int>", tilde, "y~5", "2"))
        .hasMessageContaining("holds the separator \"~\"");
    Map<String, String> escaped = Map.of("collection.delim", "~", "escape.delim", "^");
    assertThat(key("struct<a:string,b:int>", escaped, "y~5", "2")).isEqualTo("y^~5~2");
  }

  @Test
  void readsCellTimestamps() {
    FieldEncoder encoder =
        FieldEncoder.of(Codec.of(ColumnType.parse("timestamp"), false), UNSTATED);
    byte[] text = "1970-01-01 00:00:01.5001".getBytes(UTF_8);
    assertThat(encoder.epochMillis(text, 0, text.length - 1)).isEqualTo(1500);
    assertThat(encoder.epochMillis(text, 0, 0)).isEqualTo(-1);
    assertThatThrownBy(() -> encoder.epochMillis(text, 0, text.length))
        .hasMessageContaining("milliseconds");
  }

  @Test
  void anyTextIsRefusedOrGivesACellThatEncodesToItself() {
    Random random = new Random(1);
    String symbols = "00112399.,-+eE :/T'";
    int accepted = 0;
    for (String type :
        "tinyint bigint float double decimal(6,2) decimal(30,9) date timestamp binary".split(" ")) {
      for (int i = 0; i < 20_000; i++) {
        StringBuilder text = new StringBuilder(i % 3 == 0 ? "2024-" : "");
        for (int length = 1 + random.nextInt(9); length > 0; length--) {
          text.append(symbols.charAt(random.nextInt(symbols.length())));
        }
        String cell;
        try {
          cell = encode(type, text.toString(), UNSTATED);
        } catch (BadValueException refused) {
          continue;
        }
        if (!cell.equals("NULL")) {
          assertThat(encode(type, cell, UNSTATED)).as("%s %s", type, text).isEqualTo(cell);
          accepted++;
        }
      }
    }
    assertThat(accepted).isGreaterThan(10_000);
  }
}
