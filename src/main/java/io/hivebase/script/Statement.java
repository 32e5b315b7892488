package io.hivebase.script;

/** One statement of a script, with no comments and no closing semicolon. */
public final class Statement {
  private final int line;
  private final String text;

  Statement(int line, String text) {
    this.line = line;
    this.text = text;
  }

  /** Where it starts in the script, from 1. */
  public int line() {
    return line;
  }

  public String text() {
    return text;
  }

  /** As it stands in a script. Beeline's own commands end with their line. */
  @Override
  public String toString() {
    return text.startsWith("!") ? text : text + ";";
  }
}
