package io.hivebase.handler.range;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.handler.range.Values.Comparison;
import io.hivebase.mapping.Codec;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.StructCodec;
import io.hivebase.mapping.TableMapping;
import io.hivebase.mapping.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every stored key that reads as a value that satisfies a condition must lie in its ranges. */
class KeyRangesTest {
  private static final long[] EDGES = {
    0, 1, 9, 10, 99, 100, 127, 255, 32767, 2147483647L, Long.MAX_VALUE
  };
  private final Random random = new Random(7);

  /** A condition, and its plain reading over a key's decoded fields. */
  private record Case(Condition condition, Predicate<Object[]> holds) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "string#s",
        "varchar(4)#s",
        "binary#b",
        "tinyint#b",
        "smallint#b",
        "int#b",
        "bigint#b",
        "tinyint#s",
        "int#s",
        "bigint#s",
        "float#b",
        "double#b",
        "float#s",
        "double#s",
        "decimal(30,2)#s",
        "date#s",
        "struct<a:int,b:tinyint,c:string>#b",
        "struct<a:double,b:bigint>#b",
        "struct<a:string,b:int,c:string>#s",
        "struct<a:int,b:date>#s"
      })
  void noSatisfyingKeyIsLeftOut(String declaration) {
    Column key = key(declaration);
    List<Codec> fields =
        key.codec() instanceof StructCodec struct ? struct.fields() : List.of(key.codec());
    List<byte[]> stored = new ArrayList<>();
    List<Object[]> values = new ArrayList<>();
    while (stored.size() < 120) {
      List<String> parts = fields.stream().map(this::spell).toList();
      stored.add(String.join(key.codec().binary() ? "" : "_", parts).getBytes(ISO_8859_1));
      values.add(
          IntStream.range(0, parts.size())
              .mapToObj(i -> decode(fields.get(i), parts.get(i)))
              .toArray());
    }
    int matched = 0;
    int excluded = 0;
    for (int round = 0; round < 300; round++) {
      Case test = condition(key, fields, values, 2);
      ByteRanges ranges = KeyRanges.of(test.condition, key);
      for (int i = 0; i < stored.size(); i++) {
        boolean inside = !ranges.within(ByteRange.point(stored.get(i))).isEmpty();
        boolean holds = test.holds.test(values.get(i));
        if (holds && !inside) {
          throw new AssertionError(
              "round %d: %s is not in %s".formatted(round, ByteRange.point(stored.get(i)), ranges));
        }
        matched += holds ? 1 : 0;
        excluded += inside ? 0 : 1;
      }
    }
    assertThat(matched).isGreaterThan(1000);
    assertThat(excluded).as("keys that the ranges spared").isGreaterThan(1000);
  }

  @Test
  void aRangeAcrossZeroIsTwoRangesOfBinaryKeys() {
    Column key = key("smallint#b");
    Condition between =
        Condition.all(
            List.of(test(key, Comparison.AT_LEAST, -300), test(key, Comparison.LESS, 300)));
    assertThat(KeyRanges.of(between, key).list())
        .extracting(range -> Arrays.toString(range.start()) + Arrays.toString(range.stop()))
        .containsExactly("[0, 0][1, 44]", "[-2, -44]null");
  }

  @Test
  void aTextNumberIsSoughtOnlyInItsOwnSpellings() {
    Column key = key("int#s");
    List<ByteRange> ranges = KeyRanges.of(test(key, Comparison.EQUAL, 7), key).list();
    assertThat(
            Stream.of("7", "007", "+7", "7.0", "70", "8", "0008", "0070", "-7")
                .filter(text -> ByteRangesTest.holds(ranges, ByteRange.ascii(text))))
        .containsExactly("7", "007", "+7", "7.0");
  }

  @Test
  void leadingFieldsOfABinaryKeyGiveExactKeys() {
    Column key = key("struct<a:int,b:int>#b");
    ColumnType type = ColumnType.parse("int");
    Condition both =
        Condition.all(
            List.of(
                Condition.test(0, 0, Values.ofNumber(type, Comparison.EQUAL, BigDecimal.ONE)),
                Condition.test(0, 1, Values.ofNumber(type, Comparison.EQUAL, BigDecimal.TEN))));
    ByteRanges ranges = KeyRanges.of(both, key);
    assertThat(ranges.span().isPoint()).isTrue();
    assertThat(ranges.span().start()).containsExactly(0, 0, 0, 1, 0, 0, 0, 10);
  }

  private static Condition test(Column key, Comparison comparison, long constant) {
    return Condition.test(
        0, Condition.WHOLE, Values.ofNumber(key.type(), comparison, BigDecimal.valueOf(constant)));
  }

  private static Column key(String declaration) {
    String[] parts = declaration.split("#");
    return TableMapping.of(
            List.of("k", "v"),
            List.of(parts[0], "string"),
            Map.of("hbase.columns.mapping", ":key#" + parts[1] + ",f:v", "collection.delim", "_"))
        .key();
  }

  private Case condition(Column key, List<Codec> fields, List<Object[]> values, int depth) {
    if (depth > 0 && random.nextInt(3) > 0) {
      List<Case> parts =
          IntStream.range(0, 2 + random.nextInt(2))
              .mapToObj(i -> condition(key, fields, values, depth - 1))
              .toList();
      List<Condition> conditions = parts.stream().map(Case::condition).toList();
      return random.nextBoolean()
          ? new Case(
              Condition.all(conditions),
              row -> parts.stream().allMatch(part -> part.holds.test(row)))
          : new Case(
              Condition.any(conditions),
              row -> parts.stream().anyMatch(part -> part.holds.test(row)));
    } else if (random.nextInt(30) == 0) {
      return new Case(Condition.ALWAYS, row -> true);
    }
    int field = random.nextInt(1 + random.nextInt(fields.size()));
    Comparison comparison =
        random.nextBoolean() ? Comparison.EQUAL : Comparison.values()[random.nextInt(5)];
    Object drawn = values.get(random.nextInt(values.size()))[field];
    Object constant =
        drawn instanceof BigDecimal n && random.nextInt(6) == 0
            ? n.add(new BigDecimal("0.005"))
            : drawn;
    ByteRanges set =
        constant instanceof BigDecimal number
            ? Values.ofNumber(fields.get(field).type(), comparison, number)
            : Values.ofBytes(comparison, (byte[]) constant);
    return new Case(
        Condition.test(0, key.codec() instanceof StructCodec ? field : Condition.WHOLE, set),
        row -> {
          int order =
              constant instanceof BigDecimal number
                  ? ((BigDecimal) row[field]).compareTo(number)
                  : Arrays.compareUnsigned((byte[]) row[field], (byte[]) constant);
          return switch (comparison) {
            case EQUAL -> order == 0;
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
          };
        });
  }

  private static Object decode(Codec codec, String stored) {
    Value value = new Value();
    byte[] bytes = stored.getBytes(ISO_8859_1);
    codec.decode(bytes, 0, bytes.length, value);
    return switch (codec.type().kind()) {
      case STRING, VARCHAR, BINARY -> bytes;
      case FLOAT, DOUBLE -> new BigDecimal(value.getDouble());
      case DECIMAL -> value.getDecimal();
      default -> BigDecimal.valueOf(value.getLong());
    };
  }

  /** A random value in any spelling that the codec reads, one character a byte. */
  private String spell(Codec codec) {
    switch (codec.type().kind()) {
      case STRING, VARCHAR, BINARY:
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(4), 0, 5).forEach(i -> text.append("\0Aa~\u00ff".charAt(i)));
        return text.toString();
      case DATE:
        LocalDate day = LocalDate.of(2019, 12, 1).plusDays(random.nextInt(1 + random.nextInt(900)));
        return ("%d-"
                + pick("%02d", "%d")
                + "-"
                + pick("%02d", "%d")
                + pick("", "", " 00:00:00", "T0:0"))
            .formatted(day.getYear(), day.getMonthValue(), day.getDayOfMonth());
      case FLOAT, DOUBLE, DECIMAL:
        BigDecimal number = BigDecimal.valueOf(integer(32), random.nextInt(3));
        if (codec.binary()) {
          double signed =
              number.signum() == 0 && random.nextBoolean() ? -0.0 : number.doubleValue();
          return codec.width() == 4
              ? bits(Float.floatToIntBits((float) signed), 4)
              : bits(Double.doubleToLongBits(signed), 8);
        }
        int shift = random.nextInt(3) == 0 ? random.nextInt(9) - 4 : 0;
        return sign(number.signum())
            + number
                .abs()
                .movePointLeft(shift)
                .toPlainString()
                .replaceFirst("^0\\.", pick(".", "0."))
            + (shift == 0 ? "" : "e" + shift);
      default:
        int width = Codec.of(codec.type(), true).width();
        long whole = integer(8 * width);
        return codec.binary()
            ? bits(whole, width)
            : sign(Long.signum(whole))
                + Long.toString(whole).replace("-", "")
                + pick("", "", "", ".", ".00");
    }
  }

  private String sign(int signum) {
    return (signum < 0 ? "-" : pick("", "", "", "+", signum == 0 ? "-" : ""))
        + pick("", "", "", "0", "000", "0".repeat(25));
  }

  private long integer(int bits) {
    long near = EDGES[random.nextInt(1 + random.nextInt(EDGES.length))] + random.nextInt(3) - 1;
    long value = random.nextInt(8) == 0 ? random.nextLong() >> random.nextInt(64) : near;
    return (random.nextInt(3) == 0 ? -value : value) << (64 - bits) >> (64 - bits);
  }

  private static String bits(long value, int width) {
    return new String(ByteBuffer.allocate(8).putLong(value).array(), 8 - width, width, ISO_8859_1);
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }
}
