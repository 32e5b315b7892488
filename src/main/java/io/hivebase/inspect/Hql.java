package io.hivebase.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.Utf8;
import io.hivebase.mapping.ByteSink;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes names and values from a table into HQL, so that they stay text. */
final class Hql {
  private static final int MAX_NAME = 100;

  private Hql() {}

  /** Beeline splits at semicolons and Hive expands variables, even inside quotes. */
  static String literal(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || "'\";$`".indexOf(c) >= 0 || text.startsWith("--", i)) {
        literal.append(String.format("\\%03o", (int) c));
      } else {
        literal.append(c == '\\' ? "\\\\" : String.valueOf(c));
      }
    }
    return literal.append('\'').toString();
  }

  static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  static String table(String name) {
    return Stream.of(name.split("\\.", 2)).map(Hql::identifier).collect(Collectors.joining("."));
  }

  static String comment(String text) {
    return "-- " + text.replaceAll("[\\p{Cntrl}\\v]", "?").replace("${", "$\\x7B");
  }

  /** A name that any Hive takes in backquotes: letters, digits and underscores. May be empty. */
  static String plainName(String text) {
    String name =
        text.toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{M}\\p{Nd}_]+", "_")
            .replaceAll("^_+|_+$", "");
    return name.codePointCount(0, name.length()) > MAX_NAME
        ? name.substring(0, name.offsetByCodePoints(0, MAX_NAME))
        : name;
  }

  /** A qualifier as a mapping entry spells it. */
  static String qualifier(byte[] bytes) {
    boolean text = Utf8.isValid(bytes, 0, bytes.length);
    ByteSink spelled = new ByteSink();
    for (int i = 0; i < bytes.length; i++) {
      int b = bytes[i] & 0xFF;
      boolean edge = b == ' ' && (i == 0 || i == bytes.length - 1);
      if (edge || b < ' ' || (b >= 0x7F && !text) || ",:#\\*".indexOf(b) >= 0) {
        spelled.writeUtf8(String.format("\\x%02X", b));
      } else {
        spelled.write(b);
      }
    }
    return new String(spelled.array(), 0, spelled.length(), UTF_8);
  }
}
