package io.hivebase.script;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks through one statement, and tells the place of each variable in turn. */
final class Places {
  private static final Pattern COMMAND = Pattern.compile("(?i)!|(set|add|dfs|delete +jar)\\s");
  private static final Pattern PATH_WORD = Pattern.compile("(?i)\\b(location|directory|inpath)$");

  private final String text;
  private final boolean command;

  /** The bounds of the character or the quoted text that holds the current variable. */
  private int open;

  private int close;

  /** The keyword that makes the quoted text a path, or "". */
  private String pathWord = "";

  Places(String text) {
    this.text = text;
    command = COMMAND.matcher(text).lookingAt();
  }

  /** Moves on to the variable from {@code start} to {@code end}. */
  Place of(int start, int end) {
    if (command) {
      return Place.COMMAND;
    }
    while (close <= start) {
      open = close;
      boolean quoted = Lexer.isQuote(text.charAt(open));
      close = quoted ? Lexer.endOfQuote(text, open) : open + 1;
      pathWord = quoted && text.charAt(open) != '`' ? pathWordBefore(open) : "";
    }
    if (open == start) {
      boolean alone = text.startsWith("(", start - 1) && text.startsWith(")", end);
      return alone ? Place.LIST : Place.BARE;
    }
    if (!pathWord.isEmpty() && !pathWord.equalsIgnoreCase("location")) {
      return pathWord.equalsIgnoreCase("directory") ? Place.OUTPUT_PATH : Place.RAW_PATH;
    }
    return text.charAt(open) == '`' ? Place.QUOTED_NAME : Place.LITERAL;
  }

  /** Whether the current variable, which starts here, is the first part of a path. */
  boolean opensPath(int start) {
    return !pathWord.isEmpty() && start == open + 1;
  }

  /**
   * Whether a backslash before it would change the value's first character, or the closing quote.
   */
  boolean isEscaped(int start) {
    int from = start;
    while (from > open && text.charAt(from - 1) == '\\') {
      from--;
    }
    return !command && text.charAt(open) != '`' && (start - from) % 2 == 1;
  }

  private String pathWordBefore(int quote) {
    int end = quote;
    while (end > 0 && text.charAt(end - 1) <= ' ') {
      end--;
    }
    Matcher word = PATH_WORD.matcher(text).useTransparentBounds(true);
    return word.region(Math.max(0, end - "directory".length()), end).find() ? word.group(1) : "";
  }
}
