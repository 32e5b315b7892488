package io.hivebase.load.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches eight bytes at a time, as the lanes of a little-endian long. */
final class Lanes {
  static final long HIGH_BITS = 0x8080808080808080L;
  private static final int BLOCK = 1 << 16;

  private Lanes() {}

  static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static long repeat(int value) {
    return (value & 0xFFL) * 0x0101010101010101L;
  }

  /** The high bit of exactly those lanes in which the two are equal. */
  static long equal(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
  }

  static int first(long matches) {
    return Long.numberOfTrailingZeros(matches) >>> 3;
  }

  /** The offset of the stream's first such byte, or -1. */
  static long find(InputStream in, byte value) throws IOException {
    byte[] block = new byte[BLOCK + Long.BYTES];
    ByteBuffer words = view(block);
    long pattern = repeat(value);
    long offset = 0;
    for (int size; (size = fill(in, block, value)) >= 0; offset += size) {
      for (int at = 0; at < size; at += Long.BYTES) {
        long found = equal(words.getLong(at), pattern);
        if (found != 0) {
          return offset + at + first(found);
        }
      }
    }
    return -1;
  }

  static long count(InputStream in, byte value) throws IOException {
    byte[] block = new byte[BLOCK + Long.BYTES];
    ByteBuffer words = view(block);
    long pattern = repeat(value);
    long count = 0;
    for (int size; (size = fill(in, block, value)) >= 0; ) {
      for (int at = 0; at < size; at += Long.BYTES) {
        count += Long.bitCount(equal(words.getLong(at), pattern));
      }
    }
    return count;
  }

  private static int fill(InputStream in, byte[] block, byte value) throws IOException {
    int size = in.read(block, 0, BLOCK);
    if (size > 0) {
      Arrays.fill(block, size, size + Long.BYTES, (byte) ~value);
    }
    return size;
  }
}
