package io.hivebase.mapping;

import org.jspecify.annotations.Nullable;

/** FLOAT and DOUBLE. The text is that of Java's {@code toString}. */
final class FloatingCodec extends Codec {
  private final boolean single;

  FloatingCodec(ColumnType type, boolean binary, byte @Nullable [] nulls) {
    super(type, binary, nulls);
    single = type.kind() == ColumnType.Kind.FLOAT;
  }

  @Override
  public int width() {
    return !binary() ? -1 : single ? 4 : 8;
  }

  /** Any decimal of this many digits survives the trip through the type. */
  int safeDigits() {
    return single ? 6 : 15;
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    if (binary()) {
      checkWidth(bytes, offset, length);
      into.setDouble(
          single ? JavaBytes.readFloat(bytes, offset) : JavaBytes.readDouble(bytes, offset));
    } else if (Digits.scan(bytes, offset, length, into)) {
      into.setDouble(nearest(into, bytes, offset, length));
    } else {
      String word = length > 9 ? "" : Digits.ascii(bytes, offset, length);
      if (!word.equals("NaN") && !word.equals("Infinity") && !word.equals("-Infinity")) {
        throw notText(bytes, offset, length);
      }
      into.setDouble(Double.parseDouble(word));
    }
  }

  /** The value of the type that is nearest to a decimal, given with the text that spelled it. */
  double nearest(Value decimal, byte[] bytes, int offset, int length) {
    long unscaled = Math.abs(decimal.getLong());
    int scale = decimal.scale();
    // One operation on two exact operands is rounded correctly.
    if (decimal.isCompact()
        && unscaled < 1L << (single ? 24 : 53)
        && Math.abs(scale) <= (single ? 10 : Digits.LONG_DIGITS)) {
      double power = (double) Digits.powerOfTen(Math.abs(scale));
      double magnitude = round(scale < 0 ? unscaled * power : unscaled / power);
      return bytes[offset] == '-' ? -magnitude : magnitude;
    }
    String text = Digits.ascii(bytes, offset, length);
    double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
    if (Double.isInfinite(value) || (value == 0 && decimal.getDecimal().signum() != 0)) {
      throw BadValueException.cannotRead(bytes, offset, length, "it is outside the type's range")
          .withRemedy("Declare the column " + (single ? "DOUBLE." : "STRING."));
    }
    return value;
  }

  private double round(double value) {
    return single ? (float) value : value;
  }

  @Override
  void write(Value value, ByteSink out) {
    double number = value.getDouble();
    if (binary() && single) {
      out.writeInt(Float.floatToIntBits((float) number));
    } else if (binary()) {
      out.writeLong(Double.doubleToLongBits(number));
    } else if (!writeShort(round(number), out)) {
      out.writeUtf8(toText(number));
    }
  }

  String toText(double number) {
    return single ? Float.toString((float) number) : Double.toString(number);
  }

  /** Writes a number of few digits, in the range where Java uses no exponent. */
  private boolean writeShort(double number, ByteSink out) {
    double magnitude = Math.abs(number);
    if (!(magnitude >= 1e-3 && magnitude < (single ? 1e6 : 1e7))) {
      return false;
    }
    int scale = safeDigits() + 3 - Digits.count((long) (magnitude * 1000));
    double power = (double) Digits.powerOfTen(scale);
    long unscaled = (long) (magnitude * power + 0.5);
    if (round(unscaled / power) != magnitude) {
      return false;
    }
    for (; scale >= 4 && unscaled % 10_000 == 0; scale -= 4) {
      unscaled /= 10_000;
    }
    for (; scale > 0 && unscaled % 10 == 0; scale--) {
      unscaled /= 10;
    }
    long signed = number < 0 ? -unscaled : unscaled;
    Digits.write(scale == 0 ? signed * 10 : signed, Math.max(scale, 1), out);
    return true;
  }
}
