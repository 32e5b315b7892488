package io.hivebase.handler.read;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * A type and storage of row key, for generated tables.
 *
 * @param fromText the SQL that turns a key's text, in the column k, into its value
 * @param operands how predicates name the key or its fields
 */
record KeyKind(
    String type, String entry, String fromText, List<String> operands, Function<Random, Key> keys) {
  /** A key's bytes, its value as text, and a literal for each operand. */
  record Key(byte[] bytes, String text, List<String> literals) {}

  private static final String[] LETTERS = {"a", "b", "B", " ", "%", "é", "～", "😀"};

  static final List<KeyKind> ALL =
      List.of(
          plain("string", ":key", random -> quoted(word(random) + "a")),
          plain("varchar(4)", ":key", random -> quoted("a" + word(random))),
          plain("char(5)", ":key", KeyKind::padded),
          new KeyKind("binary", ":key#b", "unhex(k)", List.of("k"), KeyKind::binary),
          plain("tinyint", ":key#b", random -> binary(integer(random, 8), 1)),
          plain("smallint", ":key#b", random -> binary(integer(random, 16), 2)),
          plain("int", ":key#b", random -> binary(integer(random, 32), 4)),
          plain("bigint", ":key#b", random -> binary(integer(random, 64), 8)),
          plain("int", ":key", random -> spelt(random, integer(random, 32) + "")),
          plain("bigint", ":key", random -> spelt(random, integer(random, 64) + "")),
          plain("double", ":key#b", KeyKind::binaryDouble),
          plain("float", ":key", random -> spelt(random, integer(random, 12) / 4.0 + "")),
          plain(
              "decimal(12,2)",
              ":key",
              random -> spelt(random, BigDecimal.valueOf(integer(random, 32), 1).toPlainString())),
          plain("date", ":key", random -> moment("DATE", day(random) + "")),
          plain(
              "timestamp",
              ":key",
              random -> moment("TIMESTAMP", day(random) + " 1" + random.nextInt(3) + ":00:00")),
          pair("int", ":key#b", KeyKind::binaryPair),
          pair("string", ":key", KeyKind::textPair));

  private static KeyKind plain(String type, String entry, Function<Random, Key> keys) {
    return new KeyKind(type, entry, "CAST(k AS " + type + ")", List.of("k"), keys);
  }

  private static KeyKind pair(String first, String entry, Function<Random, Key> keys) {
    return new KeyKind(
        "struct<a:" + first + ",b:int>",
        entry,
        "named_struct('a', CAST(split(k, '~')[0] AS "
            + first
            + "), 'b', CAST(split(k, '~')[1] AS int))",
        List.of("k.a", "k.b"),
        keys);
  }

  static String word(Random random) {
    StringBuilder word = new StringBuilder();
    random.ints(random.nextInt(4), 0, LETTERS.length).forEach(i -> word.append(LETTERS[i]));
    return word.toString();
  }

  /** Mostly small, and now and then at an end of the type. */
  static long integer(Random random, int bits) {
    long max = -1L >>> (65 - bits);
    return switch (random.nextInt(10)) {
      case 0 -> max - random.nextInt(2);
      case 1 -> -max - random.nextInt(2);
      case 2 -> random.nextLong() >> (64 - bits);
      default -> random.nextInt(41) - 15;
    };
  }

  /** Hive reads the digits of the smallest BIGINT as a decimal, which compares exactly too. */
  private static Key binary(long number, int width) {
    return new Key(
        Arrays.copyOfRange(Bytes.toBytes(number), 8 - width, 8), "" + number, List.of("" + number));
  }

  private static Key binary(Random random) {
    byte[] bytes = new byte[1 + random.nextInt(3)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (random.nextInt(4) * 85);
    }
    String hex = HexFormat.of().formatHex(bytes);
    return new Key(bytes, hex, List.of("unhex('" + hex + "')"));
  }

  private static Key binaryDouble(Random random) {
    double number = integer(random, 40) / 2.0;
    return new Key(
        Bytes.toBytes(number), "" + number, List.of(BigDecimal.valueOf(number).toPlainString()));
  }

  private static Key quoted(String text) {
    return new Key(Bytes.toBytes(text), text, List.of("'" + text + "'"));
  }

  private static Key padded(Random random) {
    String text = word(random) + "b";
    return new Key(
        Bytes.toBytes(text + " ".repeat(random.nextInt(2))), text, List.of("'" + text + "'"));
  }

  private static Key spelt(Random random, String number) {
    String sign = number.startsWith("-") ? "-" : random.nextInt(6) == 0 ? "+" : "";
    String zeros = random.nextInt(4) == 0 ? "00" : "";
    return new Key(Bytes.toBytes(sign + zeros + number.replace("-", "")), number, List.of(number));
  }

  private static LocalDate day(Random random) {
    return LocalDate.of(2019, 12, 1).plusDays(random.nextInt(12) * 11L);
  }

  private static Key moment(String type, String text) {
    return new Key(Bytes.toBytes(text), text, List.of(type + " '" + text + "'"));
  }

  private static Key binaryPair(Random random) {
    int a = random.nextInt(7) - 3;
    int b = (int) integer(random, 32);
    return new Key(
        ByteBuffer.allocate(8).putInt(a).putInt(b).array(), a + "~" + b, List.of("" + a, "" + b));
  }

  private static Key textPair(Random random) {
    String a = "ab".repeat(random.nextInt(3)) + LETTERS[random.nextInt(2) * 5];
    long b = integer(random, 32);
    return new Key(Bytes.toBytes(a + "~" + b), a + "~" + b, List.of("'" + a + "'", "" + b));
  }
}
