package io.hivebase.handler.range;

import static io.hivebase.handler.range.ByteRange.ascii;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TEN;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Where whole numbers lie when spelt in digits: 7 may be stored as 7, +7, 007 or 7.0. */
final class TextIntegers {
  /** Up to this many numbers are looked for one by one. */
  private static final int LISTED = 20_000;

  /** Up to this many are also looked for at each padded width, rather than under all of "0". */
  private static final int PADDED = 256;

  private static final String ZEROS = "00000000000000000000";
  private static final BigInteger LARGEST = ONE.shiftLeft(63);

  private TextIntegers() {}

  static ByteRanges stored(ByteRanges values) {
    ByteRanges possible = values.intersect(Ordinals.between(LARGEST.negate(), LARGEST));
    BigInteger count = Ordinals.count(possible);
    List<ByteRange> stored = new ArrayList<>();
    for (ByteRange range : possible.list()) {
      BigInteger low = Ordinals.low(range);
      BigInteger high = Ordinals.high(range);
      if (high.signum() >= 0) {
        stored.add(ByteRange.startingWith(ascii("+")));
        add("", low.max(ZERO), high, count, stored);
      }
      if (low.signum() <= 0) {
        add("-", high.min(ZERO).negate(), low.negate(), count, stored);
      }
    }
    return ByteRanges.of(stored);
  }

  private static void add(
      String sign, BigInteger low, BigInteger high, BigInteger count, List<ByteRange> stored) {
    int widths = atMost(count, PADDED) ? ZEROS.length() : 1;
    stored.add(ByteRange.startingWith(ascii(sign + ZEROS.substring(0, widths))));
    if (atMost(count, LISTED)) {
      for (BigInteger n = low; n.compareTo(high) <= 0; n = n.add(ONE)) {
        for (int zeros = 0; zeros < widths; zeros++) {
          String spelling = sign + ZEROS.substring(0, zeros) + n;
          stored.add(ByteRange.point(ascii(spelling)));
          stored.add(ByteRange.startingWith(ascii(spelling + ".")));
        }
      }
      return;
    }
    // Numbers with equally many digits sort as their text does.
    for (BigInteger first = low; first.compareTo(high) <= 0; ) {
      BigInteger last = high.min(TEN.pow(first.toString().length()).subtract(ONE));
      stored.add(new ByteRange(ascii(sign + first), ByteRange.afterPrefix(ascii(sign + last))));
      first = last.add(ONE);
    }
  }

  private static boolean atMost(BigInteger count, int limit) {
    return count.compareTo(BigInteger.valueOf(limit)) <= 0;
  }
}
