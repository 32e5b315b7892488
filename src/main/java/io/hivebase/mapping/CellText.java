package io.hivebase.mapping;

import io.hivebase.Utf8;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Any bytes as one field of a line of UTF-8 text, in the form that the loader's cells format reads
 * back: control bytes, the backslash and whatever is not UTF-8 become {@code \xNN}.
 */
public final class CellText {
  /** Says of a text why {@link #unescape} refused it. */
  public static final String STRAY_BACKSLASH =
      "has a backslash that starts none of \\xNN, \\t, \\n and \\r (write it as \\\\)";

  private static final byte[] HEX = "0123456789ABCDEF".getBytes(StandardCharsets.US_ASCII);

  private CellText() {}

  public static void escape(byte[] bytes, int offset, int length, ByteSink out) {
    escape(bytes, offset, length, '\\', out);
  }

  /** Besides control bytes and what is not UTF-8, this escapes one character of choice. */
  static void escape(byte[] bytes, int offset, int length, char special, ByteSink out) {
    int end = offset + length;
    int plainFrom = offset;
    int at = offset;
    while (at < end) {
      byte next = bytes[at];
      int c = next >= 0 ? next : Utf8.codePointAt(bytes, at, end);
      if (c >= ' ' && c != special && c != 0x7F) {
        at += Utf8.width(c);
      } else {
        out.write(bytes, plainFrom, at - plainFrom);
        out.write('\\');
        out.write('x');
        out.write(HEX[(next >> 4) & 0xF]);
        out.write(HEX[next & 0xF]);
        plainFrom = ++at;
      }
    }
    out.write(bytes, plainFrom, end - plainFrom);
  }

  /** The reverse, which also reads {@code \t \n \r \\}. False at any other backslash. */
  public static boolean unescape(byte[] bytes, int start, int end, ByteSink out) {
    int plain = start;
    for (int at = start; at < end; at++) {
      if (bytes[at] == '\\') {
        out.write(bytes, plain, at - plain);
        int letter = at + 1 < end ? "tnr\\".indexOf(bytes[at + 1]) : -1;
        int code = letter >= 0 ? "\t\n\r\\".charAt(letter) : hexEscapeAt(bytes, at, end);
        if (code < 0) {
          return false;
        }
        out.write(code);
        at += letter >= 0 ? 1 : 3;
        plain = at + 1;
      }
    }
    out.write(bytes, plain, end - plain);
    return true;
  }

  /** The bytes that a user's text stands for, or null at a stray backslash. */
  public static byte @Nullable [] unescape(String escaped) {
    byte[] text = escaped.getBytes(StandardCharsets.UTF_8);
    ByteSink bytes = new ByteSink();
    return unescape(text, 0, text.length, bytes) ? bytes.toByteArray() : null;
  }

  /** The byte that a {@code \xNN} at this position stands for, or a negative number. */
  static int hexEscapeAt(byte[] bytes, int at, int end) {
    return at + 3 < end && bytes[at] == '\\' && bytes[at + 1] == 'x'
        ? Character.digit(bytes[at + 2], 16) << 4 | Character.digit(bytes[at + 3], 16)
        : -1;
  }
}
