package io.hivebase;

/** Reads UTF-8 in place. */
public final class Utf8 {
  public static final int MALFORMED = -1;

  private Utf8() {}

  /** The position of the first byte that is not ASCII, or {@code to}. */
  public static int skipAscii(byte[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] < 0) {
        return i;
      }
    }
    return to;
  }

  /** The code point that starts at a position, or {@link #MALFORMED}. */
  public static int codePointAt(byte[] text, int at, int to) {
    int lead = text[at];
    if (lead >= 0) {
      return lead;
    }
    if (at + 1 >= to || !isContinuation(text[at + 1])) {
      return MALFORMED;
    }
    int second = text[at + 1] & 0x3F;
    if (lead < (byte) 0xE0) {
      return lead < (byte) 0xC2 ? MALFORMED : (lead & 0x1F) << 6 | second;
    }
    if (at + 2 >= to || !isContinuation(text[at + 2])) {
      return MALFORMED;
    }
    int rest = second << 6 | (text[at + 2] & 0x3F);
    if (lead < (byte) 0xF0) {
      int c = (lead & 0x0F) << 12 | rest;
      return c < 0x800 || Character.isSurrogate((char) c) ? MALFORMED : c;
    }
    if (lead > (byte) 0xF4 || at + 3 >= to || !isContinuation(text[at + 3])) {
      return MALFORMED;
    }
    int c = (lead & 0x07) << 18 | rest << 6 | (text[at + 3] & 0x3F);
    return c < 0x10000 || c > Character.MAX_CODE_POINT ? MALFORMED : c;
  }

  /** The bytes of a code point; one for {@link #MALFORMED}. */
  public static int width(int c) {
    return c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
  }

  public static boolean isContinuation(byte b) {
    return b < (byte) 0xC0;
  }

  public static int countCodePoints(byte[] text, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += isContinuation(text[i]) ? 0 : 1;
    }
    return count;
  }

  /** The position of the first byte that starts no code point, or {@code to}. */
  public static int firstMalformed(byte[] text, int from, int to) {
    int at = skipAscii(text, from, to);
    while (at < to) {
      int c = codePointAt(text, at, to);
      if (c == MALFORMED) {
        return at;
      }
      at += width(c);
    }
    return to;
  }

  public static boolean isValid(byte[] text, int offset, int length) {
    return firstMalformed(text, offset, offset + length) == offset + length;
  }
}
