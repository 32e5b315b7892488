package io.hivebase.mapping;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * DECIMAL, always at the column's scale, so that one number is one key. Hive's handler reads only
 * text, whatever the storage, so text is written; with {@code #b}, the binary cells of Hive's
 * handler and of Java applications are read too.
 */
final class DecimalCodec extends Codec {
  private static final int MAX_SCALE = 38;
  private static final int MAX_BINARY_LENGTH = 64;

  private final boolean asJava;

  DecimalCodec(ColumnType type, boolean binary, byte @Nullable [] nulls, boolean asJava) {
    super(type, binary, nulls);
    this.asJava = asJava;
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    if (!(!asJava && Digits.scan(bytes, offset, length, into))
        && !(binary() && scanBinary(bytes, offset, length, into))) {
      BadValueException error = notText(bytes, offset, length);
      throw !binary() && scanBinary(bytes, offset, length, into)
          ? error.withRemedy("The cell is binary: add #b to the column's mapping entry.")
          : error;
    }
    String misfit = fit(into);
    if (misfit != null) {
      throw BadValueException.cannotRead(bytes, offset, length, misfit)
          .withRemedy("Declare the column with more digits.");
    }
  }

  private static boolean scanBinary(byte[] bytes, int offset, int length, Value into) {
    if (length < 3 || length > MAX_BINARY_LENGTH) {
      return false;
    }
    int scale = bytes[offset];
    if (scale >= 0 && scale <= MAX_SCALE && bytes[offset + 1] == length - 2) {
      byte[] unscaled = Arrays.copyOfRange(bytes, offset + 2, offset + length);
      into.setDecimal(new BigDecimal(new BigInteger(unscaled), scale));
      return true;
    }
    if (length < 5 || Math.abs(JavaBytes.readInteger(bytes, offset, 4)) > 2 * MAX_SCALE) {
      return false;
    }
    into.setDecimal(JavaBytes.readDecimal(bytes, offset, length));
    return true;
  }

  /** Brings the value to the column's scale, or says why that would change it. */
  @Nullable String fit(Value value) {
    int precision = type().precision();
    int scale = type().scale();
    int shift = scale - value.scale();
    if (value.isCompact() && shift >= 0 && value.getLong() != Long.MIN_VALUE) {
      int digits = Digits.count(Math.abs(value.getLong())) + shift;
      if (digits <= Math.min(precision, Digits.LONG_DIGITS)) {
        value.setDecimal(value.getLong() * Digits.powerOfTen(shift), scale);
        return null;
      }
    }
    BigDecimal exact = value.getDecimal().stripTrailingZeros();
    if (exact.scale() > scale) {
      return "it has more than " + scale + " decimal places";
    }
    if (exact.signum() != 0 && exact.precision() - exact.scale() > precision - scale) {
      return "it has more than " + (precision - scale) + " digits before the point";
    }
    value.setDecimal(exact.setScale(scale));
    return null;
  }

  @Override
  void write(Value value, ByteSink out) {
    String misfit = fit(value);
    if (misfit != null) {
      throw new BadValueException("cannot store " + value.getDecimal() + ": " + misfit);
    }
    if (asJava) {
      JavaBytes.writeDecimal(value.getDecimal(), out);
    } else if (value.isCompact()) {
      Digits.write(value.getLong(), value.scale(), out);
    } else {
      out.writeUtf8(value.getDecimal().toPlainString());
    }
  }
}
