package io.hivebase.mapping;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The encodings of HBase's {@code Bytes.toBytes}, which Java applications use. Integers are {@link
 * ByteSink#writeBigEndian} and strings are UTF-8. Readers leave bounds checks to the caller.
 */
public final class JavaBytes {
  private JavaBytes() {}

  public static void writeBoolean(boolean value, ByteSink out) {
    out.write(value ? 0xFF : 0);
  }

  public static void writeFloat(float value, ByteSink out) {
    out.writeInt(Float.floatToRawIntBits(value));
  }

  public static void writeDouble(double value, ByteSink out) {
    out.writeLong(Double.doubleToRawLongBits(value));
  }

  /** Four bytes of scale, then the unscaled value in two's complement. */
  public static void writeDecimal(BigDecimal value, ByteSink out) {
    out.writeInt(value.scale());
    out.write(value.unscaledValue().toByteArray());
  }

  public static boolean readBoolean(byte[] bytes, int offset) {
    return bytes[offset] != 0;
  }

  /** Reads a signed big-endian integer of 1 to 8 bytes. */
  public static long readInteger(byte[] bytes, int offset, int width) {
    long value = bytes[offset];
    for (int i = 1; i < width; i++) {
      value = (value << 8) | (bytes[offset + i] & 0xFF);
    }
    return value;
  }

  public static float readFloat(byte[] bytes, int offset) {
    return Float.intBitsToFloat((int) readInteger(bytes, offset, 4));
  }

  public static double readDouble(byte[] bytes, int offset) {
    return Double.longBitsToDouble(readInteger(bytes, offset, 8));
  }

  /** Reads a decimal of at least five bytes. Its scale is whatever the bytes say, however wild. */
  public static BigDecimal readDecimal(byte[] bytes, int offset, int length) {
    BigInteger unscaled = new BigInteger(Arrays.copyOfRange(bytes, offset + 4, offset + length));
    return new BigDecimal(unscaled, (int) readInteger(bytes, offset, 4));
  }
}
