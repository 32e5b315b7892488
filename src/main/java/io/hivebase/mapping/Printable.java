package io.hivebase.mapping;

import io.hivebase.Utf8;
import java.nio.charset.StandardCharsets;

/** Shows bytes in messages: text as it is, and everything else as {@code \xNN}. */
public final class Printable {
  private static final int MAX_BYTES = 80;

  private Printable() {}

  public static String quote(byte[] bytes) {
    return quote(bytes, 0, bytes.length);
  }

  /** The bytes in double quotes, cut short if there are many. */
  public static String quote(byte[] bytes, int offset, int length) {
    int shown = Math.min(length, MAX_BYTES);
    while (shown < Math.min(length, MAX_BYTES + 3) && Utf8.isContinuation(bytes[offset + shown])) {
      shown++;
    }
    ByteSink text = new ByteSink();
    // A message shows backslashes as the user typed them.
    CellText.escape(bytes, offset, shown, '\0', text);
    return "\""
        + new String(text.toByteArray(), StandardCharsets.UTF_8)
        + (shown < length ? "...\" (" + length + " bytes)" : "\"");
  }
}
