package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's separators, escape character and null sequence, as Hive's text SerDe takes them. */
final class TextFormat {
  static final String NULL_FORMAT = "serialization.null.format";
  static final int NO_ESCAPE = Integer.MIN_VALUE;

  private final byte[] separators;
  private final boolean[] needsEscape = new boolean[256];
  final byte[] nullSequence;
  final int escape;
  final boolean lastFieldTakesRest;

  TextFormat(Map<String, String> properties) {
    nullSequence = properties.getOrDefault(NULL_FORMAT, "\\N").getBytes(StandardCharsets.UTF_8);
    lastFieldTakesRest = isTrue(properties, "serialization.last.column.takes.rest");
    int levels = isTrue(properties, "hive.serialization.extend.nesting.levels") ? 24 : 8;
    if (isTrue(properties, "hive.serialization.extend.additional.nesting.levels")) {
      levels = 154;
    }
    separators = new byte[levels];
    int next = 1;
    for (int i = 0; i < levels; i++) {
      while (next == '\t' || next == '\n' || next == '\f' || next == '\r' || next == 27) {
        next++;
      }
      separators[i] = (byte) next;
      next = next == 31 ? 128 : next + 1;
    }
    String field = properties.get("field.delim");
    separators[0] = toByte(field == null ? properties.get("serialization.format") : field, 1);
    separators[1] = toByte(properties.get("collection.delim"), 2);
    separators[2] = toByte(properties.get("mapkey.delim"), 3);

    String escapeText = properties.get("escape.delim");
    escape = escapeText == null ? NO_ESCAPE : toByte(escapeText, '\\');
    if (escape != NO_ESCAPE) {
      needsEscape['\r'] = isTrue(properties, "serialization.escape.crlf");
      needsEscape['\n'] = needsEscape['\r'];
      needsEscape[escape & 0xFF] = true;
      for (byte separator : separators) {
        needsEscape[separator & 0xFF] = true;
      }
    }
  }

  private static boolean isTrue(Map<String, String> properties, String name) {
    return Boolean.parseBoolean(properties.get(name));
  }

  /** Hive takes a number as the byte's code, and otherwise the first character. */
  private static byte toByte(@Nullable String text, int fallback) {
    if (text == null || text.isEmpty()) {
      return (byte) fallback;
    }
    try {
      return Byte.parseByte(text);
    } catch (NumberFormatException e) {
      return (byte) text.charAt(0);
    }
  }

  byte separator(int level) {
    if (level >= separators.length) {
      throw new HivebaseException(
          "its type is nested too deeply; set hive.serialization.extend.nesting.levels to true");
    }
    return separators[level];
  }

  /** The position of the first separator that is not escaped, or {@code end}. */
  int find(byte separator, byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] == separator) {
        return at;
      }
      if (bytes[at] == escape) {
        at++;
      }
    }
    return end;
  }

  void writeEscaped(byte[] bytes, int offset, int length, ByteSink out) {
    for (int i = offset; i < offset + length; i++) {
      byte next = bytes[i];
      if (needsEscape[next & 0xFF]) {
        out.write(escape);
        out.write(next == '\r' ? 'r' : next == '\n' ? 'n' : next);
      } else {
        out.write(next);
      }
    }
  }

  void unescape(byte[] bytes, int offset, int length, ByteSink out) {
    int end = offset + length;
    for (int i = offset; i < end; i++) {
      byte next = bytes[i];
      if (next == escape && i + 1 < end) {
        next = bytes[++i];
        out.write(next == 'r' ? '\r' : next == 'n' ? '\n' : next);
      } else {
        out.write(next);
      }
    }
  }
}
