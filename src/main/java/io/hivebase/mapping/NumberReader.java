package io.hivebase.mapping;

import io.hivebase.Utf8;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers as files spell them: signed, grouped in thousands, or with an exponent. */
final class NumberReader {
  private static final byte[][] SPACES = {
    {' '}, {'\''}, {(byte) 0xC2, (byte) 0xA0}, {(byte) 0xE2, (byte) 0x80, (byte) 0xAF}
  };

  /** From an ASCII character to its full-width form. */
  private static final int FULL_WIDTH = 0xFEE0;

  private final boolean stated;
  private final boolean comma;

  /** The latest number in plain spelling. */
  private final ByteSink plain = new ByteSink();

  NumberReader(Spelling spelling) {
    stated = spelling.decimalComma != null;
    comma = Boolean.TRUE.equals(spelling.decimalComma);
  }

  void readInteger(IntegerCodec codec, byte[] text, int offset, int length, Value into) {
    // Here 1.000 may well be a thousand, so only text without a point takes the short way.
    if (indexOf('.', text, offset, length) < 0 && codec.scan(text, offset, length, into)) {
      return;
    }
    boolean respelled = scan(text, offset, length, into);
    if (!stated
        && (respelled
            ? isOneGroup('.', plain.array(), 0, plain.length())
            : isOneGroup('.', text, offset, length))) {
      throw ambiguous(text, offset, length);
    }
    BigDecimal number = into.getDecimal();
    if (number.scale() < 0 && number.precision() > 2) {
      throw BadValueException.cannotRead(
          text, offset, length, "its last digits are missing, as after a spreadsheet's rounding");
    }
    if (number.stripTrailingZeros().scale() > 0) {
      throw BadValueException.cannotRead(text, offset, length, "it is not a whole number");
    }
    try {
      into.setLong(number.longValueExact());
    } catch (ArithmeticException e) {
      throw BadValueException.cannotRead(text, offset, length, codec.outOfRange());
    }
  }

  void readDecimal(DecimalCodec codec, byte[] text, int offset, int length, Value into) {
    scan(text, offset, length, into);
    String misfit = codec.fit(into);
    if (misfit != null) {
      throw BadValueException.cannotRead(text, offset, length, misfit);
    }
  }

  void readFloating(FloatingCodec codec, byte[] text, int offset, int length, Value into) {
    if (text[offset + length - 1] > '9' && readWord(text, offset, length, into)) {
      return;
    }
    boolean respelled = scan(text, offset, length, into);
    double number =
        respelled
            ? codec.nearest(into, plain.array(), 0, plain.length())
            : codec.nearest(into, text, offset, length);
    boolean safe =
        into.isCompact()
            && Math.abs(into.getLong()) < Digits.powerOfTen(codec.safeDigits())
            && Math.abs(into.scale()) < 30;
    if (!safe && !survives(into.getDecimal(), number, codec)) {
      throw BadValueException.cannotRead(
          text, offset, length, "the type would round it to " + codec.toText(number));
    }
    into.setDouble(number);
  }

  /** Whether printing the number with as many digits as the file had gives the file's number. */
  private static boolean survives(BigDecimal written, double number, FloatingCodec codec) {
    if (written.compareTo(new BigDecimal(codec.toText(number))) == 0) {
      return true;
    }
    int digits = written.stripTrailingZeros().precision();
    BigDecimal exact = new BigDecimal(number);
    return exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).compareTo(written) == 0
        || exact.round(new MathContext(digits, RoundingMode.HALF_UP)).compareTo(written) == 0;
  }

  private static boolean readWord(byte[] text, int offset, int length, Value into) {
    switch (Digits.ascii(text, offset, Math.min(length, 10)).toLowerCase(Locale.ROOT)) {
      case "nan":
        into.setDouble(Double.NaN);
        return true;
      case "inf":
      case "+inf":
      case "infinity":
      case "+infinity":
        into.setDouble(Double.POSITIVE_INFINITY);
        return true;
      case "-inf":
      case "-infinity":
        into.setDouble(Double.NEGATIVE_INFINITY);
        return true;
      default:
        return false;
    }
  }

  /** Reads the exact number, and tells whether it had to be respelled into {@link #plain}. */
  private boolean scan(byte[] text, int offset, int length, Value into) {
    if (!comma && Digits.scan(text, offset, length, into)) {
      return false;
    }
    byte[] ascii = toAscii(text, offset, length);
    if (ascii != null) {
      if (!scan(ascii, 0, ascii.length, into)) {
        plain.clear();
        plain.write(ascii);
      }
      return true;
    }
    if (!stated && isOneGroup(',', text, offset, length)) {
      throw ambiguous(text, offset, length);
    }
    if (respell(comma, text, offset, length, into)) {
      return true;
    }
    String why = "";
    if (respell(!comma, text, offset, length, into)) {
      why =
          comma
              ? "with --decimal-comma, a point only separates thousands"
              : "if the comma is the decimal mark, or points separate thousands, pass"
                  + " --decimal-comma";
    }
    throw BadValueException.cannotRead(text, offset, length, why);
  }

  /** The text with ASCII for full-width characters and the minus sign, or null if it has none. */
  private static byte @Nullable [] toAscii(byte[] text, int offset, int length) {
    if (Utf8.countCodePoints(text, offset, offset + length) == length) {
      return null;
    }
    String given = new String(text, offset, length, StandardCharsets.UTF_8);
    StringBuilder ascii = new StringBuilder(given.replace('\u2212', '-'));
    for (int i = 0; i < ascii.length(); i++) {
      if (ascii.charAt(i) >= FULL_WIDTH + '+' && ascii.charAt(i) <= FULL_WIDTH + '9') {
        ascii.setCharAt(i, (char) (ascii.charAt(i) - FULL_WIDTH));
      }
    }
    return given.contentEquals(ascii) ? null : ascii.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static BadValueException ambiguous(byte[] text, int offset, int length) {
    return new BadValueException(
        Printable.quote(text, offset, length)
            + " may be a fraction or a number of thousands: pass --decimal-comma if the file's"
            + " decimal mark is a comma, or --no-decimal-comma if it is a point");
  }

  /** Whether the text is one to three digits, the mark, and three more digits. */
  private static boolean isOneGroup(char mark, byte[] text, int offset, int length) {
    int first = text[offset] == '-' || text[offset] == '+' ? offset + 1 : offset;
    int at = offset + length - 4;
    return at > first
        && at <= first + 3
        && text[at] == mark
        && text[first] != '0'
        && Digits.read(text, first, at - first) >= 0
        && Digits.read(text, at + 1, 3) >= 0;
  }

  /** Drops the group separators, of which the last must precede three digits, and scans. */
  private boolean respell(boolean decimalComma, byte[] text, int offset, int length, Value into) {
    int end = offset + length;
    int at = offset;
    plain.clear();
    if (text[at] == '-' || text[at] == '+') {
      plain.write(text[at++]);
    }
    int first = at;
    int groups = 0;
    int run = 0;
    while (at < end) {
      if (Digits.isDigit(text[at])) {
        plain.write(text[at++]);
        run++;
        continue;
      }
      int size = text[at] == (decimalComma ? '.' : ',') ? 1 : spaceLength(text, at, end);
      if (size == 0) {
        break;
      }
      // Groups of two are India's lakhs and crores.
      if (run < (groups == 0 ? 1 : 2) || run > 3 || text[first] == '0') {
        return false;
      }
      groups++;
      run = 0;
      at += size;
    }
    if (groups > 0 && run != 3) {
      return false;
    }
    if (at < end && text[at] == (decimalComma ? ',' : '.')) {
      plain.write('.');
      at++;
    }
    plain.write(text, at, end - at);
    return indexOf('.', text, at, end - at) < 0
        && Digits.scan(plain.array(), 0, plain.length(), into);
  }

  private static int spaceLength(byte[] text, int at, int end) {
    for (byte[] space : SPACES) {
      if (space.length <= end - at && BooleanCodec.spells(space, text, at, space.length)) {
        return space.length;
      }
    }
    return 0;
  }

  private static int indexOf(char wanted, byte[] text, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (text[i] == wanted) {
        return i;
      }
    }
    return -1;
  }
}
