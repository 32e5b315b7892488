package io.hivebase.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LineSumsTest {
  private static final Pattern LINE =
      Pattern.compile("\\s*(\\S+)\\s+(\\S+)\\s+([-+]?\\d{1,18})\\s*");
  private static final String[] PIECES = {
    "a", "北", " ", " ", " ", "\t", "\1", "!", "-", "+", "7", "0", "999999999999999999"
  };

  @Test
  void agreesWithARegularExpressionAndBigIntegers() {
    Random random = new Random(6);
    WordTable table = new WordTable();
    LineSums sums = new LineSums(table);
    Map<String, BigInteger> expected = new HashMap<>();
    Map<String, BigInteger> actual = new HashMap<>();
    for (int i = 0; i < 100_000; i++) {
      StringBuilder line = new StringBuilder(random.nextBoolean() ? "a b " : "");
      random.ints(random.nextInt(7), 0, PIECES.length).forEach(n -> line.append(PIECES[n]));
      Matcher parts = LINE.matcher(line);
      if (parts.matches()) {
        expected.merge(
            parts.group(1) + "_" + parts.group(2), new BigInteger(parts.group(3)), BigInteger::add);
      }
      byte[] bytes = ("\n" + line + "\n1").getBytes(UTF_8);
      sums.start(bytes, bytes.length - 1 - i % 2);
      assertThat(sums.addLine()).isTrue();
      assertThat(sums.line()).asString(UTF_8).isEqualTo(line.toString());
      boolean good = parts.matches() || line.toString().isBlank();
      assertThat(sums.addLine()).as("%s", line).isEqualTo(good);
      assertThat(sums.hasLine()).isEqualTo(!good || i % 2 == 0);
      if (sums.isFull()) {
        drain(table, actual);
      }
    }
    drain(table, actual);
    assertThat(actual).isEqualTo(expected);
    assertThat(actual.get("a_b").bitLength()).isGreaterThan(64);
  }

  private static void drain(WordTable table, Map<String, BigInteger> sums) {
    for (int entry = 0; entry < table.size(); entry++) {
      TextBuffer key = new TextBuffer();
      table.appendWord(entry, key);
      sums.merge(
          new String(key.bytes(), 0, key.length(), UTF_8),
          BigInteger.valueOf(table.count(entry)),
          BigInteger::add);
    }
    table.clear();
  }
}
