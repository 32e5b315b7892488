package io.hivebase.handler.range;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Whole numbers as byte strings of one width that sort as the numbers do. */
final class Ordinals {
  /** Puts every number of 38 digits above zero, and gives them all the same first byte. */
  private static final BigInteger BIAS = BigInteger.valueOf(3).shiftLeft(127);

  /** Above any number that a column can hold; stands for an open end. */
  static final BigInteger LIMIT = BigInteger.TEN.pow(38);

  private Ordinals() {}

  /** The numbers from low to high, both included. */
  static ByteRanges between(BigInteger low, BigInteger high) {
    return ByteRanges.of(new ByteRange(bytes(low), bytes(high.add(BigInteger.ONE))));
  }

  /** The lowest number in a part of a range made by {@link #between}. */
  static BigInteger low(ByteRange range) {
    return new BigInteger(range.start()).subtract(BIAS);
  }

  static BigInteger high(ByteRange range) {
    byte[] stop = Objects.requireNonNull(range.stop());
    return new BigInteger(stop).subtract(BIAS).subtract(BigInteger.ONE);
  }

  static BigInteger count(ByteRanges numbers) {
    BigInteger count = BigInteger.ZERO;
    for (ByteRange range : numbers.list()) {
      count = count.add(high(range).subtract(low(range))).add(BigInteger.ONE);
    }
    return count;
  }

  /** The numbers of a set, or none if there are more than the limit. */
  static List<BigInteger> list(ByteRanges numbers, int limit) {
    List<BigInteger> list = new ArrayList<>();
    if (!numbers.isAll() && count(numbers).compareTo(BigInteger.valueOf(limit)) <= 0) {
      for (ByteRange range : numbers.list()) {
        BigInteger high = high(range);
        for (BigInteger n = low(range); n.compareTo(high) <= 0; n = n.add(BigInteger.ONE)) {
          list.add(n);
        }
      }
    }
    return list;
  }

  /** A floating-point number's place in order. Both zeros are 0, and NaN is above infinity. */
  static BigInteger ofDouble(double value) {
    long magnitude = Double.doubleToLongBits(Math.abs(value));
    return BigInteger.valueOf(value < 0 ? -magnitude : magnitude);
  }

  static BigInteger ofFloat(float value) {
    int magnitude = Float.floatToIntBits(Math.abs(value));
    return BigInteger.valueOf(value < 0 ? -magnitude : magnitude);
  }

  private static byte[] bytes(BigInteger number) {
    return number.min(LIMIT).max(LIMIT.negate()).add(BIAS).toByteArray();
  }
}
