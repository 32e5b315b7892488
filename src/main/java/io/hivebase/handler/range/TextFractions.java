package io.hivebase.handler.range;

import static io.hivebase.handler.range.ByteRange.ascii;

import io.hivebase.mapping.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/**
 * Where DECIMAL, FLOAT and DOUBLE lie when spelt in digits. With an exponent the point can stand
 * anywhere (1.5, 15e-1, .15e1), so only the significant digits of single values narrow a scan.
 */
final class TextFractions {
  private static final int LISTED = 20_000;

  /** The digits that all spellings of a float and of its neighbours share, but for a carry. */
  private static final MathContext LEADING = new MathContext(5, RoundingMode.DOWN);

  private TextFractions() {}

  static ByteRanges decimals(ByteRanges values, boolean binaryToo) {
    List<BigInteger> numbers = Ordinals.list(values, LISTED);
    if (numbers.isEmpty()) {
      return ByteRanges.ALL;
    }
    List<ByteRange> stored = new ArrayList<>();
    numbers.forEach(unscaled -> add(new BigDecimal(unscaled), stored));
    if (binaryToo) {
      // The binary forms open with their scale.
      stored.add(new ByteRange(new byte[0], ascii("+")));
      stored.add(ByteRange.startingWith(new byte[] {-1}));
    }
    return ByteRanges.of(stored);
  }

  static ByteRanges floats(ByteRanges values, ColumnType type) {
    boolean single = type.kind() == ColumnType.Kind.FLOAT;
    List<BigInteger> ordinals = Ordinals.list(values, LISTED);
    List<ByteRange> stored = new ArrayList<>();
    for (BigInteger ordinal : ordinals) {
      long bits = ordinal.abs().longValue();
      double magnitude = single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
      // At both ends of the type's range, text with any digits rounds to the same value.
      if (!(magnitude > 1e-30 && magnitude < 1e30)) {
        return ByteRanges.ALL;
      }
      for (double error : new double[] {-2e-7, 2e-7}) {
        add(new BigDecimal(ordinal.signum() * magnitude * (1 + error), LEADING), stored);
      }
    }
    return ordinals.isEmpty() ? ByteRanges.ALL : ByteRanges.of(stored);
  }

  private static void add(BigDecimal number, List<ByteRange> stored) {
    String digits = number.stripTrailingZeros().unscaledValue().abs().toString();
    if (number.signum() >= 0) {
      stored.add(ByteRange.startingWith(ascii("+")));
      add("", digits, stored);
    }
    if (number.signum() <= 0) {
      add("-", digits, stored);
    }
  }

  private static void add(String sign, String digits, List<ByteRange> stored) {
    stored.add(ByteRange.startingWith(ascii(sign + "0")));
    stored.add(ByteRange.startingWith(ascii(sign + digits)));
    for (int point = 0; point < digits.length(); point++) {
      String after = point == 0 ? "" : digits.substring(point);
      stored.add(ByteRange.startingWith(ascii(sign + digits.substring(0, point) + "." + after)));
    }
  }
}
