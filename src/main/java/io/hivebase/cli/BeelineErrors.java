package io.hivebase.cli;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the place of beeline's error stream, and keeps the error of the statement that failed. */
final class BeelineErrors {
  /** An exception's message in a stack trace, up to its first frame. */
  private static final Pattern CAUSE =
      Pattern.compile("(?s)\\b((?:\\w+\\.)+\\w*(?:Exception|Error): .*?)\n\tat ");

  private final ByteArrayOutputStream written = new ByteArrayOutputStream();

  PrintStream stream() {
    return new PrintStream(written);
  }

  /** Forgets the warnings of statements that succeeded. */
  void clear() {
    written.reset();
  }

  String whole() {
    return new String(written.toByteArray(), Charset.defaultCharset())
        .replaceFirst("\nAborting command set because (?s).*", "")
        .trim();
  }

  /** Without the stack traces that Tez puts into its errors: our own cause, or else the deepest. */
  String brief() {
    String error = whole();
    String cause = error;
    for (Matcher next = CAUSE.matcher(error);
        next.find() && !cause.contains("HivebaseException: "); ) {
      cause = next.group(1);
    }
    return cause
        .replaceFirst("(?s)^.*(HivebaseException|HiveException): ", "")
        .replaceFirst("^Error: (Error while \\w+ statement: FAILED: )?", "")
        .replaceFirst(" \\(state=\\w*,code=-?\\d+\\)$", "");
  }
}
