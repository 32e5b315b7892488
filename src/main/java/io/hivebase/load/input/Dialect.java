package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;

/** What it takes to cut one file's UTF-8 into records and fields. */
final class Dialect {
  /** The longest line. */
  static final int MAX_LINE = 64 << 20;

  /** The longest record with quoted line breaks: how far an unclosed quote is followed. */
  static final int MAX_QUOTED = 16 << 20;

  final Format format;
  final String delimiter;
  final byte terminator;

  Dialect(Format format, String delimiter, byte terminator) {
    this.format = format;
    this.delimiter = delimiter;
    this.terminator = terminator;
  }

  byte[] delimiterBytes() {
    return delimiter.getBytes(UTF_8);
  }

  /** Names the option that may cure a record with the wrong number of fields, or is empty. */
  String hint(String record, int fields) {
    for (String other : Delimiters.USUAL) {
      if (fields == 1 && !other.equals(delimiter) && record.contains(other)) {
        return "; it holds " + Delimiters.show(other) + ", which --delimiter can name";
      }
    }
    return format == Format.TEXT && record.contains("\"")
        ? "; for quoted fields say --format csv"
        : "";
  }

  RecordReader records(InputStream utf8) {
    return new RecordReader(
        new LineReader(utf8, terminator, format == Format.CELLS ? '\\' : '"', MAX_LINE), this);
  }
}
