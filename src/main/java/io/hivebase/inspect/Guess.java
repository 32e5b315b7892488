package io.hivebase.inspect;

import io.hivebase.mapping.Codec;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.JavaBytes;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.util.Bytes;

/** The type and storage that some cells seem to have. Every sampled cell reads under it. */
final class Guess {
  private static final String WHOLE = "(0|-?[1-9][0-9]*)";
  private static final Pattern INTEGER = Pattern.compile(WHOLE);
  private static final Pattern PLAIN_NUMBER = Pattern.compile("(-0|" + WHOLE + ")(\\.[0-9]+)?");
  private static final Pattern JAVA_DOUBLE =
      Pattern.compile(
          "-?[0-9]\\.[0-9]{1,17}E-?[0-9]{1,3}|(?=.{1,19}$)(-0|" + WHOLE + ")(\\.[0-9]+)?");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern DATE = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}");
  private static final Pattern TIMESTAMP = Pattern.compile(DATE + " [0-9:]{8}(\\.[0-9]{1,9})?");
  private static final int MAX_MONEY_SCALE = 6;

  final String type;
  final boolean binary;

  /** What else the cells might be, or "". */
  final String doubt;

  private Guess(String type, boolean binary, String doubt) {
    this.type = type;
    this.binary = binary;
    this.doubt = doubt;
  }

  static Guess ofValues(List<Sampled> cells) {
    List<Sampled> values = Sampled.those(cells, cell -> !cell.isBlank());
    if (values.isEmpty()) {
      return new Guess("STRING", false, "no sampled cell has a value, so the type is unknown");
    }
    return values.stream().allMatch(Sampled::isText) ? ofText(values) : ofBytes(cells, values);
  }

  /** For row keys and qualifiers. Text stays STRING, which sorts as HBase does. */
  static Guess ofNames(List<Sampled> names) {
    if (names.stream().allMatch(Sampled::isText)) {
      return new Guess("STRING", false, "");
    }
    Guess guess = ofBytes(names, names);
    if (guess.type.equals("BOOLEAN")) {
      return new Guess("TINYINT", true, "");
    }
    if (guess.type.equals("BIGINT") && names.stream().anyMatch(name -> number(name) >>> 32 != 0)) {
      return new Guess(
          "BIGINT",
          true,
          "8 bytes may also be two INTs end to end: " + names.get(names.size() / 2));
    }
    return guess;
  }

  private static Guess ofText(List<Sampled> values) {
    if (fit(values, BOOLEAN, "boolean")) {
      return new Guess("BOOLEAN", false, "");
    }
    if (fit(values, INTEGER, "bigint")) {
      return new Guess("BIGINT", false, "");
    }
    if (fit(values, DATE, "date")) {
      return new Guess("DATE", false, "");
    }
    if (fit(values, TIMESTAMP, "timestamp")) {
      return new Guess("TIMESTAMP", false, "");
    }
    int scale = values.stream().mapToInt(Guess::scale).max().orElse(0);
    String decimal = "DECIMAL(38," + Math.min(scale, 38) + ")";
    boolean doubles = fit(values, JAVA_DOUBLE, "double");
    if ((scale <= MAX_MONEY_SCALE || !doubles) && fit(values, PLAIN_NUMBER, decimal)) {
      boolean even = values.size() > 1 && values.stream().allMatch(value -> scale(value) == scale);
      return new Guess(
          decimal, false, even ? "" : "other rows may have more decimals; DOUBLE takes any");
    }
    return doubles ? new Guess("DOUBLE", false, "") : new Guess("STRING", false, textDoubt(values));
  }

  private static String textDoubt(List<Sampled> values) {
    List<Sampled> others = Sampled.those(values, value -> !value.matches(PLAIN_NUMBER));
    if (!others.isEmpty() && 2 * others.size() < values.size()) {
      return (values.size() - others.size())
          + " of "
          + values.size()
          + " values are numbers, but "
          + others.get(0);
    }
    List<Sampled> lists = Sampled.those(values, value -> Bytes.contains(value.bytes, (byte) 2));
    return lists.isEmpty() ? "" : "may be an ARRAY, MAP or STRUCT that Hive wrote: " + lists.get(0);
  }

  private static Guess ofBytes(List<Sampled> cells, List<Sampled> values) {
    // Unlike the empty cell, the mark for NULL is not NULL in binary storage.
    int width = values.get(0).bytes.length;
    boolean even =
        cells.stream().allMatch(cell -> cell.bytes.length == width || cell.bytes.length == 0);
    Sampled example = Sampled.those(values, value -> !value.isText()).get(0);
    switch (even ? width : 0) {
      case 1:
        if (values.stream().allMatch(value -> Math.abs(number(value)) <= 1)) {
          return new Guess("BOOLEAN", true, "may also be TINYINT: " + example);
        }
        return new Guess("TINYINT", true, "");
      case 2:
        return new Guess("SMALLINT", true, "");
      case 4:
        return number(values, "INT", "FLOAT", value -> JavaBytes.readFloat(value.bytes, 0));
      case 8:
        return number(values, "BIGINT", "DOUBLE", value -> JavaBytes.readDouble(value.bytes, 0));
      default:
        int texts = Sampled.those(values, Sampled::isText).size();
        return new Guess(
            "BINARY",
            true,
            (texts == 0 ? "" : texts + " of " + values.size() + " values are text, but ")
                + example
                + ", which is neither UTF-8 text nor a number of one width (see from_bytes)");
    }
  }

  /** Everyday floating-point numbers have exponents that make them huge as integers. */
  private static Guess number(
      List<Sampled> values, String integer, String floating, ToDoubleFunction<Sampled> reader) {
    long huge = 1L << (8 * values.get(0).bytes.length - 5);
    List<Sampled> large =
        Sampled.those(values, value -> number(value) >= huge || number(value) <= -huge);
    if (large.isEmpty()) {
      return new Guess(integer, true, "");
    }
    boolean everyday =
        values.stream()
            .mapToDouble(reader)
            .map(Math::abs)
            .allMatch(size -> size == 0 || (size > 1e-9 && size < 1e13));
    Sampled example = large.get(0);
    return new Guess(
        everyday ? floating : integer,
        true,
        String.format(
            "%s, which is %s as %s and %s as %s",
            example, number(example), integer, (float) reader.applyAsDouble(example), floating));
  }

  private static long number(Sampled value) {
    return JavaBytes.readInteger(value.bytes, 0, value.bytes.length);
  }

  private static int scale(Sampled value) {
    int point = Bytes.indexOf(value.bytes, (byte) '.');
    return point < 0 ? 0 : value.bytes.length - point - 1;
  }

  private static boolean fit(List<Sampled> values, Pattern spelling, String type) {
    return values.stream().allMatch(value -> value.matches(spelling))
        && Sampled.allRead(values, codec(type, false));
  }

  static Codec codec(String type, boolean binary) {
    return Codec.of(ColumnType.parse(type.toLowerCase(Locale.ROOT)), binary);
  }
}
