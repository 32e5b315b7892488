package io.hivebase.load.input;

/** How a file's lines become fields. */
public enum Format {
  /** RFC 4180. */
  CSV,
  /** Delimited fields with no quoting, as in Hive and ImportTsv. */
  TEXT,
  /** One cell a line: key, {@code family:qualifier}, value, with backslash escapes. */
  CELLS
}
