package io.hivebase.mapping;

import org.jspecify.annotations.Nullable;

/** TINYINT, SMALLINT, INT and BIGINT. */
final class IntegerCodec extends Codec {
  private final int size;
  private final long max;

  IntegerCodec(ColumnType type, boolean binary, byte @Nullable [] nulls) {
    super(type, binary, nulls);
    size = Codecs.binaryWidth(type.kind());
    max = Long.MAX_VALUE >> (64 - 8 * size);
  }

  @Override
  public int width() {
    return binary() ? size : -1;
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    if (binary()) {
      checkWidth(bytes, offset, length);
      into.setLong(JavaBytes.readInteger(bytes, offset, size));
    } else if (!scan(bytes, offset, length, into)) {
      throw notText(bytes, offset, length);
    }
  }

  /** Reads a sign, digits and a fraction of zeros. Other text gives false. */
  boolean scan(byte[] bytes, int offset, int length, Value into) {
    int end = offset + length;
    boolean negative = bytes[offset] == '-';
    int first = negative || bytes[offset] == '+' ? offset + 1 : offset;
    // Summed below zero, where there is room for the smallest long.
    long sum = 0;
    boolean overflow = false;
    int at = first;
    for (; at < end && Digits.isDigit(bytes[at]); at++) {
      overflow |= sum < Long.MIN_VALUE / 10;
      sum = sum * 10 - (bytes[at] - '0');
      overflow |= sum > 0;
    }
    if (at == first) {
      return false;
    }
    if (at < end && bytes[at] == '.') {
      do {
        at++;
      } while (at < end && bytes[at] == '0');
    }
    if (at < end) {
      return false;
    }
    if (overflow || sum < (negative ? -max - 1 : -max)) {
      throw BadValueException.cannotRead(bytes, offset, length, outOfRange())
          .withRemedy("Declare the column with a wider type.");
    }
    into.setLong(negative ? sum : -sum);
    return true;
  }

  String outOfRange() {
    return "it is outside " + (-max - 1) + " to " + max;
  }

  @Override
  void write(Value value, ByteSink out) {
    long number = value.getLong();
    if (number > max || number < -max - 1) {
      throw new BadValueException("cannot store " + number + ": " + outOfRange());
    }
    if (binary()) {
      out.writeBigEndian(number, size);
    } else {
      Digits.write(number, out);
    }
  }
}
