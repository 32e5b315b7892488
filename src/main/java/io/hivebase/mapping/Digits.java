package io.hivebase.mapping;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Reads and writes numbers as ASCII. */
final class Digits {
  /** Any number of this many digits fits a long. */
  static final int LONG_DIGITS = 18;

  /** Above the 1,077 characters of the longest double written out in full. */
  private static final int MAX_LENGTH = 1100;

  private static final int MAX_EXPONENT = 9999;
  private static final long[] POWERS = new long[LONG_DIGITS + 1];

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = POWERS[i - 1] * 10;
    }
  }

  private Digits() {}

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  static String ascii(byte[] bytes, int offset, int length) {
    return new String(bytes, offset, length, StandardCharsets.ISO_8859_1);
  }

  /** Reads a sign, digits with at most one point, and an exponent, exactly, as a decimal. */
  static boolean scan(byte[] bytes, int offset, int length, Value into) {
    if (length == 0 || length > MAX_LENGTH) {
      return false;
    }
    int end = offset + length;
    boolean negative = bytes[offset] == '-';
    int first = negative || bytes[offset] == '+' ? offset + 1 : offset;
    int point = -1;
    long unscaled = 0;
    int at = first;
    for (; at < end; at++) {
      byte next = bytes[at];
      if (isDigit(next)) {
        unscaled = unscaled * 10 + (next - '0');
      } else if (next == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    int digits = at - first - (point < 0 ? 0 : 1);
    int exponent = at == end ? 0 : exponent(bytes, at, end);
    if (digits == 0 || exponent > MAX_EXPONENT) {
      return false;
    }
    if (digits > LONG_DIGITS) {
      into.setDecimal(new BigDecimal(ascii(bytes, offset, length)));
    } else {
      into.setDecimal(negative ? -unscaled : unscaled, (point < 0 ? 0 : at - point - 1) - exponent);
    }
    return true;
  }

  /** The exponent that fills the range, or a number above the limit if it holds anything else. */
  private static int exponent(byte[] bytes, int start, int end) {
    if ((bytes[start] | 0x20) != 'e' || start + 1 == end) {
      return Integer.MAX_VALUE;
    }
    boolean negative = bytes[start + 1] == '-';
    int first = negative || bytes[start + 1] == '+' ? start + 2 : start + 1;
    int value = first == end || end - first > 4 ? -1 : read(bytes, first, end - first);
    return value < 0 ? Integer.MAX_VALUE : negative ? -value : value;
  }

  /** The value of up to nine digits, or -1 if they are not all digits. */
  static int read(byte[] bytes, int offset, int count) {
    int value = 0;
    for (int i = offset; i < offset + count; i++) {
      if (!isDigit(bytes[i])) {
        return -1;
      }
      value = value * 10 + (bytes[i] - '0');
    }
    return value;
  }

  static void write(long value, ByteSink out) {
    if (value == Long.MIN_VALUE) {
      out.writeUtf8(Long.toString(value));
      return;
    }
    if (value < 0) {
      out.write('-');
    }
    long magnitude = Math.abs(value);
    writePadded(magnitude, count(magnitude), out);
  }

  /** Writes a compact decimal with exactly {@code scale} digits after the point. */
  static void write(long unscaled, int scale, ByteSink out) {
    if (unscaled < 0) {
      out.write('-');
    }
    long magnitude = Math.abs(unscaled);
    writePadded(magnitude, Math.max(count(magnitude), scale + 1), out);
    if (scale > 0) {
      int point = out.length() - scale;
      out.write(0);
      System.arraycopy(out.array(), point, out.array(), point + 1, scale);
      out.array()[point] = '.';
    }
  }

  static void writePadded(long magnitude, int width, ByteSink out) {
    byte[] bytes = out.reserve(width);
    int start = out.length();
    long rest = magnitude;
    for (int i = start + width - 1; i >= start; i--) {
      long tens = rest / 10;
      bytes[i] = (byte) ('0' + rest - tens * 10);
      rest = tens;
    }
    out.setLength(start + width);
  }

  /** The digits of a number that is not negative. */
  static int count(long magnitude) {
    // 1233 / 4096 is just under the logarithm of 2.
    int atLeast = ((64 - Long.numberOfLeadingZeros(magnitude | 1)) * 1233) >> 12;
    return (magnitude | 1) >= POWERS[atLeast] ? atLeast + 1 : atLeast;
  }
}
