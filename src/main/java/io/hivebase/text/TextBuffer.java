package io.hivebase.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Growing bytes with spare room behind them, so that readers may load whole longs at the end. */
public final class TextBuffer {
  private static final int SPARE = 16;

  byte[] bytes = new byte[256];
  ByteBuffer longs = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  int length;

  /** The backing array, which the next change may replace. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  public void append(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, length, to - from);
    length += to - from;
  }

  void append(byte value) {
    reserve(1);
    bytes[length++] = value;
  }

  /** Appends UTF-8; the caller has reserved the room. */
  void putCodePoint(int c) {
    byte[] out = bytes;
    int at = length;
    if (c < 0x80) {
      out[at++] = (byte) c;
    } else {
      if (c < 0x800) {
        out[at++] = (byte) (0xC0 | c >> 6);
      } else {
        if (c < 0x10000) {
          out[at++] = (byte) (0xE0 | c >> 12);
        } else {
          out[at++] = (byte) (0xF0 | c >> 18);
          out[at++] = (byte) (0x80 | (c >> 12 & 0x3F));
        }
        out[at++] = (byte) (0x80 | (c >> 6 & 0x3F));
      }
      out[at++] = (byte) (0x80 | (c & 0x3F));
    }
    length = at;
  }

  void append(String text, int from, int to) {
    reserve(3L * (to - from));
    int i = from;
    while (i < to) {
      int c = text.codePointAt(i);
      putCodePoint(c);
      i += Character.charCount(c);
    }
  }

  void reserve(long more) {
    long needed = length + more + SPARE;
    if (needed > bytes.length) {
      long roomy = Math.min(2L * bytes.length, Integer.MAX_VALUE - 8);
      bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, roomy)));
      longs = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}
