package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads records. A line with no quote is split where it lies; others go to the CSV parser. */
final class RecordReader {
  /** Far above any table's width. Bounds the memory that a line of delimiters takes. */
  static final int MAX_FIELDS = 1 << 20;

  private final LineReader lines;
  private final byte[] delimiter;
  private final long firstOfDelimiter;
  private final @Nullable QuotedRecord quoted;
  private final Fields fields = new Fields();
  private @Nullable QuotedRecord current;
  private long line;

  RecordReader(LineReader lines, Dialect dialect) {
    this.lines = lines;
    this.delimiter = dialect.delimiterBytes();
    this.firstOfDelimiter = Lanes.repeat(delimiter[0]);
    this.quoted = dialect.format == Format.CSV ? new QuotedRecord(lines, delimiter) : null;
  }

  /** Moves to the next record, also after a fault that is not fatal. False at the end. */
  boolean next() throws IOException, BadRecord {
    line = lines.count();
    current = null;
    if (!lines.next()) {
      return false;
    }
    fields.clear();
    if (quoted != null && lines.hasSpecial()) {
      current = quoted;
      quoted.read(fields);
    } else {
      if (!lines.isUtf8()) {
        throw BadRecord.encoding();
      }
      split();
    }
    return true;
  }

  /** Passes over lines that are known to be there, and short. */
  void skipLines(long count) throws IOException {
    try {
      boolean more = true;
      while (more && lines.count() < count) {
        more = lines.next();
      }
    } catch (BadRecord e) {
      throw new IOException(e);
    }
  }

  private void split() throws BadRecord {
    byte[] bytes = lines.buffer();
    ByteBuffer view = lines.view();
    int start = lines.start();
    int end = lines.end();
    for (int word = start; word < end; word += Long.BYTES) {
      for (long found = Lanes.equal(view.getLong(word), firstOfDelimiter);
          found != 0;
          found &= found - 1) {
        int at = word + Lanes.first(found);
        if (at < end && (delimiter.length == 1 || (at >= start && lines.has(delimiter, at)))) {
          fields.add(start, at, false);
          start = at + delimiter.length;
        }
      }
      if (fields.count() > MAX_FIELDS) {
        throw BadRecord.of("the line has more than " + MAX_FIELDS + " fields");
      }
    }
    fields.add(start, end, false);
    fields.lieIn(bytes);
  }

  /** For the format cells: whether the record has a backslash. */
  boolean hasEscape() {
    return lines.hasSpecial();
  }

  Fields fields() {
    return fields;
  }

  /** The record's first line, counted from 0. */
  long line() {
    return line;
  }

  /** How many bytes lie before the next record. */
  long position() {
    return lines.position();
  }

  /** How many lines lie before the next record. */
  long lineCount() {
    return lines.count();
  }

  /** The record as the file has it, without its terminator. */
  String text() {
    return current != null
        ? current.text()
        : new String(lines.buffer(), lines.start(), lines.end() - lines.start(), UTF_8);
  }
}
