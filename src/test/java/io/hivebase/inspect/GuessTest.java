package io.hivebase.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuessTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a|b c|\\xE5\\x8C\\x97 => STRING => ``
          1|-20||\\x5CN => BIGINT => ``
          007|12 => STRING => ``
          1|2|3|N/A => STRING => 3 of 4 values are numbers, but row "r" has "N/A"
          99999999999999999999|1 => DECIMAL(38,0) => ``
          1.50|-0.25 => DECIMAL(38,2) => ``
          1.5|2.25|3 => DECIMAL(38,2) => more decimals
          0.3333333333|1.0E10 => DOUBLE => ``
          true|FALSE => BOOLEAN => ``
          2020-02-29 => DATE => ``
          2021-02-29 => STRING => ``
          2020-01-02 03:04:05.6 => TIMESTAMP => ``
          a\\x02b => STRING => ARRAY, MAP or STRUCT
          | => STRING => the type is unknown
          \\xFF|\\x00 => BOOLEAN#b => may also be TINYINT
          \\x07|A => TINYINT#b => ``
          \\x00\\x07|\\xFF\\xFE => SMALLINT#b => ``
          \\x00\\x00\\x00\\x07|\\xFF\\xFF\\xFF\\xFE| => INT#b => ``
          \\x3F\\xC0\\x00\\x00|\\xC2\\xC8\\x00\\x00 => FLOAT#b => 1069547520 as INT and 1.5 as FLOAT
          \\x6B\\x00\\x00\\x01 => INT#b => 1795162113 as INT
          \\x00\\x00\\x01\\x9F\\x00\\x00\\x00\\x07 => BIGINT#b => ``
          \\x40\\x04\\x00\\x00\\x00\\x00\\x00\\x00 => DOUBLE#b => 2.5 as DOUBLE
          \\x00\\x07|\\x00\\x00\\x00\\x07 => BINARY#b => nor a number of one width
          cafe|caf\\xE9s => BINARY#b => 1 of 2 values are text
          """)
  void cellsGiveATypeThatReadsThemAll(String values, String type, String doubt) {
    List<Sampled> cells = cells(values);
    Guess guess = Guess.ofValues(cells);
    assertThat(guess.type + (guess.binary ? "#b" : "")).isEqualTo(type);
    assertThat(guess.doubt).contains(doubt);
    assertThat(guess.doubt.isEmpty()).isEqualTo(doubt.isEmpty());
    assertThat(Sampled.allRead(cells, Guess.codec(guess.type, guess.binary))).isTrue();
  }

  @Test
  void textKeysStayTextAndLongKeysMayBeTwoInts() {
    assertThat(Guess.ofNames(cells("1|2")).type).isEqualTo("STRING");
    assertThat(Guess.ofNames(cells("\\x00\\x00\\x00\\x01\\x00\\x00\\x00\\x07")).doubt)
        .contains("two INTs");
  }

  private static List<Sampled> cells(String values) {
    return Stream.of(values.split("\\|", -1))
        .map(value -> new Sampled(Bytes.toBytes("r"), Bytes.toBytesBinary(value)))
        .toList();
  }
}
