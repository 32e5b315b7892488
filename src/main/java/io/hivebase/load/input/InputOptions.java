package io.hivebase.load.input;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.Spelling;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** How to read the files. What is null is settled for each file by its name and its header. */
public final class InputOptions {
  // Only the client needs these: it settles them into each file's layout.
  @Nullable Format format;
  @Nullable String delimiter;
  @Nullable Boolean header;
  int skipLines;
  boolean replace;
  long partSize = 4 << 20;

  String nullText = "\\N";
  @Nullable String dateFormat;
  @Nullable Boolean decimalComma;
  @Nullable Totals totals;
  boolean keepOnNull;
  boolean untyped;

  public InputOptions format(@Nullable Format value) {
    format = value;
    return this;
  }

  /** One or more characters, with the escapes {@code \t}, {@code \001} and {@code \x01}. */
  public InputOptions delimiter(@Nullable String typed) {
    delimiter = typed == null ? null : Delimiters.parse(typed);
    return this;
  }

  public InputOptions header(@Nullable Boolean value) {
    header = value;
    return this;
  }

  public InputOptions skipLines(int value) {
    skipLines = value;
    return this;
  }

  public InputOptions nullText(String value) {
    nullText = value;
    return this;
  }

  public InputOptions dateFormat(@Nullable String value) {
    dateFormat = value;
    return this;
  }

  public InputOptions decimalComma(@Nullable Boolean value) {
    decimalComma = value;
    return this;
  }

  public InputOptions totals(@Nullable Totals value) {
    totals = value;
    return this;
  }

  /** Whether NULL leaves a column's old value alone. */
  public InputOptions keepOnNull(boolean value) {
    keepOnNull = value;
    return this;
  }

  /** Whether the input is for a replace, and so must have every mapped column. */
  public InputOptions replace(boolean value) {
    replace = value;
    return this;
  }

  /** Whether the mapping is just a list of HBase columns, with no names or types from Hive. */
  public InputOptions untyped(boolean value) {
    untyped = value;
    return this;
  }

  /**
   * Refuses settings that cannot work.
   *
   * @throws HivebaseException naming the option
   */
  public InputOptions check() {
    spelling();
    if (skipLines < 0) {
      throw new HivebaseException("--skip-lines cannot be negative.");
    }
    if (replace && keepOnNull) {
      throw new HivebaseException(
          "--on-null keep cannot be combined with --replace, which deletes every old value."
              + " Remove one of the two options.");
    }
    if (format == Format.CSV && delimiter != null && delimiter.contains("\"")) {
      throw new HivebaseException("--delimiter cannot hold a quote in the format csv.");
    }
    return this;
  }

  Spelling spelling() {
    return new Spelling(dateFormat, decimalComma);
  }

  void save(Properties into) {
    into.setProperty("null", nullText);
    into.setProperty("keep", String.valueOf(keepOnNull));
    into.setProperty("untyped", String.valueOf(untyped));
    if (totals != null) {
      into.setProperty("totals", totals.name());
    }
    if (dateFormat != null) {
      into.setProperty("dates", dateFormat);
    }
    if (decimalComma != null) {
      into.setProperty("comma", decimalComma.toString());
    }
  }

  static InputOptions restore(Properties saved) {
    String comma = saved.getProperty("comma");
    String totals = saved.getProperty("totals");
    return new InputOptions()
        .totals(totals == null ? null : Totals.valueOf(totals))
        .nullText(saved.getProperty("null", ""))
        .keepOnNull(Boolean.parseBoolean(saved.getProperty("keep")))
        .untyped(Boolean.parseBoolean(saved.getProperty("untyped")))
        .dateFormat(saved.getProperty("dates"))
        .decimalComma(comma == null ? null : Boolean.valueOf(comma));
  }
}
