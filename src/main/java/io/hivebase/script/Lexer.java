package io.hivebase.script;

import io.hivebase.HivebaseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a script into statements. Semicolons in quotes and comments end none. */
final class Lexer {
  private static final Pattern TAKES_PATHS = Pattern.compile("(?i)(dfs|set|add)\\s");

  private final String name;
  private final String text;
  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private int at;
  private int line = 1;
  private int firstLine;

  private Lexer(String name, String text) {
    this.name = name;
    this.text = text;
  }

  static List<Statement> split(String name, String text) {
    return new Lexer(name, text).run();
  }

  /** The index after the quoted text that opens at {@code start}, or -1 if it never closes. */
  static int endOfQuote(String text, int start) {
    char quote = text.charAt(start);
    for (int i = start + 1; i < text.length(); i++) {
      if (text.charAt(i) == quote) {
        return i + 1;
      }
      if (text.charAt(i) == '\\' && quote != '`') {
        i++;
      }
    }
    return -1;
  }

  static boolean isQuote(char c) {
    return c == '\'' || c == '"' || c == '`';
  }

  private List<Statement> run() {
    while (at < text.length()) {
      char next = text.charAt(at);
      if (text.startsWith("--", at) || (next == '#' && startsLine())) {
        skipTo(endOfLine());
      } else if (opensComment()) {
        int close = text.indexOf("*/", at + 2);
        skipTo(closed(close < 0 ? -1 : close + 2, "comment"));
        keep(" ");
      } else if (next == ';') {
        skipTo(at + 1);
        endStatement();
      } else if (next == '!' && current.length() == 0) {
        takeTo(endOfLine());
        endStatement();
      } else {
        takeTo(isQuote(next) ? closed(endOfQuote(text, at), "quote") : at + 1);
      }
    }
    endStatement();
    return statements;
  }

  /** Not a hint, and not a glob in a path. */
  private boolean opensComment() {
    return text.startsWith("/*", at)
        && !text.startsWith("/*+", at)
        && !TAKES_PATHS.matcher(current).lookingAt();
  }

  /** There beeline takes a # for a comment too. */
  private boolean startsLine() {
    int before = at - 1;
    while (before >= 0 && text.charAt(before) != '\n' && text.charAt(before) <= ' ') {
      before--;
    }
    return before < 0 || text.charAt(before) == '\n';
  }

  private int closed(int end, String what) {
    if (end < 0) {
      throw new HivebaseException(name + ":" + line + ": this " + what + " is never closed.");
    }
    return end;
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private void takeTo(int end) {
    keep(text.substring(at, end));
    skipTo(end);
  }

  private void keep(String part) {
    if (current.length() == 0) {
      firstLine = line;
    }
    if (current.length() > 0 || !part.trim().isEmpty()) {
      current.append(part);
    }
  }

  private void skipTo(int end) {
    for (; at < end; at++) {
      if (text.charAt(at) == '\n') {
        line++;
      }
    }
  }

  private void endStatement() {
    if (current.length() > 0) {
      statements.add(new Statement(firstLine, current.toString().trim()));
    }
    current.setLength(0);
  }
}
