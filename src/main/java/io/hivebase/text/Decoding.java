package io.hivebase.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import io.hivebase.Utf8;

/** Text that must become a String, and the error for text that is not UTF-8. */
final class Decoding {
  private static final int EXCERPT = 40;

  private Decoding() {}

  /** Decodes a range. Malformed bytes are an error if strict, and U+FFFD if not. */
  static String decode(byte[] text, int from, int to, boolean strict) {
    String decoded = new String(text, from, to - from, UTF_8);
    if (strict && decoded.indexOf('\uFFFD') >= 0) {
      requireValid(text, from, to);
    }
    return decoded;
  }

  private static void requireValid(byte[] text, int from, int to) {
    int at = Utf8.firstMalformed(text, from, to);
    if (at < to) {
      throw new HivebaseException(
          "the text is not UTF-8 at \""
              + escape(text, Math.max(from, at - EXCERPT), Math.min(to, at + EXCERPT))
              + "\". Name its encoding in the table's serialization.encoding, or pass"
              + " invalid=replace to read such bytes as U+FFFD.");
    }
  }

  private static String escape(byte[] text, int from, int to) {
    StringBuilder shown = new StringBuilder();
    int at = from;
    while (at < to) {
      int c = Utf8.codePointAt(text, at, to);
      if (c < ' ') {
        shown.append(String.format("\\x%02X", text[at]));
      } else {
        shown.appendCodePoint(c);
      }
      at += Utf8.width(c);
    }
    return shown.toString();
  }
}
