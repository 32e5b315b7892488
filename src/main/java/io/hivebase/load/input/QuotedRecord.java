package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.deephaven.csv.containers.ByteSlice;
import io.deephaven.csv.containers.GrowableByteBuffer;
import io.deephaven.csv.reading.cells.DelimitedCellGrabber;
import io.deephaven.csv.util.CsvReaderException;
import io.deephaven.csv.util.MutableBoolean;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Parses a CSV record that holds quotes. The parser is fed one line at a time, so it asks for
 * another exactly when a quoted field goes on.
 */
final class QuotedRecord {
  // The parser takes an escape and a delimiter of one byte each. UTF-8 never holds these two.
  private static final byte NO_ESCAPE = (byte) 0xFF;
  private static final byte LONG_DELIMITER = (byte) 0xFE;
  private static final byte[] STAND_INS = {LONG_DELIMITER, '?', '\n'};

  private final LineReader lines;
  private final byte[] delimiter;
  private final byte separator;
  private final ByteSlice cell = new ByteSlice();
  private final MutableBoolean lastInRow = new MutableBoolean();
  private final MutableBoolean endOfInput = new MutableBoolean();
  private final GrowableByteBuffer raw = new GrowableByteBuffer();
  private DelimitedCellGrabber parser;
  private byte[] values = new byte[1024];
  private int filled;
  private int fed;
  private int textEnd;
  private boolean utf8;

  QuotedRecord(LineReader lines, byte[] delimiter) {
    this.lines = lines;
    this.delimiter = delimiter;
    this.separator = delimiter.length == 1 ? delimiter[0] : LONG_DELIMITER;
    this.parser = newParser();
  }

  private DelimitedCellGrabber newParser() {

    return new DelimitedCellGrabber(new Feed(), (byte) '"', NO_ESCAPE, separator, false, false);
  }

  /** Reads the record that starts with the reader's current line. */
  void read(Fields fields) throws IOException, BadRecord {
    long firstLine = lines.count();
    raw.clear();
    fed = 0;
    filled = 0;
    utf8 = true;
    takeLine();
    try {
      parse(fields);
    } catch (BadRecord malformed) {
      parser = newParser();
      if (malformed.isFatal() || lines.count() == firstLine) {
        throw malformed;
      }
      // Setting this aside could swallow the good rows that a stray quote has run over.
      throw BadRecord.fatal(
          malformed.reason() + ", " + (lines.count() - firstLine) + " line(s) further on",
          "A quote in this record is probably not closed.");
    }
    if (!utf8) {
      throw BadRecord.encoding();
    }
    fields.lieIn(values);
  }

  private void parse(Fields fields) throws IOException, BadRecord {
    int at = 0;
    do {
      grab(fields.count() + 1);
      int start = filled;
      int quotes = copyCell();
      boolean inQuotes = raw.data()[at] == '"';
      if (inQuotes) {
        at += cell.size() + quotes + 2;
        while (raw.data()[at] != separator && isSpace(raw.data()[at])) {
          at++;
        }
      } else {
        if (quotes > 0 && opensAfterSpaces(at)) {
          throw BadRecord.of("field " + (fields.count() + 1) + " has spaces before its quote");
        }
        at += cell.size();
      }
      fields.add(start, filled, inQuotes);
      if (fields.count() > RecordReader.MAX_FIELDS) {
        throw BadRecord.of("the line has more than " + RecordReader.MAX_FIELDS + " fields");
      }
      at++;
    } while (!lastInRow.booleanValue());
    if (at <= textEnd) {
      throw BadRecord.of("field " + fields.count() + " has a carriage return outside quotes");
    }
    // To the parser, each further CR before the LF ends an empty row.
    for (int extra = raw.size() - textEnd - 2; extra > 0; extra--) {
      grab(1);
    }
  }

  private void grab(int field) throws IOException, BadRecord {
    try {
      parser.grabNext(cell, lastInRow, endOfInput);
    } catch (CsvReaderException e) {
      if (e.getCause() instanceof IOException) {
        throw (IOException) e.getCause();
      }
      throw BadRecord.fatal(
          "the quote that opens field " + field + " is never closed",
          "Close it, or read quotes as plain text with --format text. A record with quoted line"
              + " breaks can have "
              + (Dialect.MAX_QUOTED >> 20)
              + " MB.");
    } catch (RuntimeException e) {
      // The parser's way to report text after a closing quote.
      if (e.getClass() != RuntimeException.class) {
        throw e;
      }
      throw BadRecord.of(
          "field " + field + " goes on after its closing quote (write a quote in quotes as \"\")");
    }
  }

  /** Appends the parsed cell to the values, and gives the number of quotes in it. */
  private int copyCell() {
    byte[] from = cell.data();
    int quotes = 0;
    reserve(cell.size());
    byte[] into = values;
    int to = filled;
    for (int at = cell.begin(), end = cell.end(); at < end; at++) {
      byte value = from[at];
      if (value == LONG_DELIMITER) {
        filled = to;
        reserve(delimiter.length + end - at);
        into = values;
        System.arraycopy(delimiter, 0, into, to, delimiter.length);
        to += delimiter.length;
      } else {
        quotes += value == '"' ? 1 : 0;
        into[to++] = value;
      }
    }
    filled = to;
    return quotes;
  }

  private void reserve(int more) {
    if (filled + more > values.length) {
      values = Arrays.copyOf(values, Math.max(filled + more, 2 * filled));
    }
  }

  private boolean opensAfterSpaces(int start) {
    int at = start;
    while (isSpace(raw.data()[at])) {
      at++;
    }
    return raw.data()[at] == '"';
  }

  private static boolean isSpace(byte value) {
    return value == ' ' || value == '\t';
  }

  private void takeLine() {
    byte[] bytes = lines.buffer();
    int from = lines.start();
    int end = lines.end();
    utf8 &= lines.isUtf8();
    if (delimiter.length > 1 || !utf8) {
      for (int at = from; at < end; at++) {
        boolean delimits = delimiter.length > 1 && lines.has(delimiter, at);
        if (delimits || bytes[at] == NO_ESCAPE || bytes[at] == LONG_DELIMITER) {
          raw.append(bytes, from, at - from);
          raw.append(STAND_INS, delimits ? 0 : 1, 1);
          from = at + (delimits ? delimiter.length : 1);
          at = from - 1;
        }
      }
    }
    textEnd = raw.size() + end - from;
    raw.append(bytes, from, lines.endOfTerminator() - from);
    // After any other ending the parser would read on.
    if (raw.data()[raw.size() - 1] != '\n') {
      if (raw.size() > textEnd) {
        raw.data()[raw.size() - 1] = '\n';
      } else {
        raw.append(STAND_INS, 2, 1);
      }
    }
  }

  String text() {
    GrowableByteBuffer text = new GrowableByteBuffer();
    for (int at = 0; at < textEnd; at++) {
      if (raw.data()[at] == LONG_DELIMITER) {
        text.append(delimiter, 0, delimiter.length);
      } else {
        text.append(raw.data(), at, 1);
      }
    }
    return new String(text.data(), 0, text.size(), UTF_8);
  }

  private final class Feed extends InputStream {
    @Override
    public int read() throws IOException {
      return hasMore() ? raw.data()[fed++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (!hasMore()) {
        return -1;
      }
      int count = Math.min(length, raw.size() - fed);
      System.arraycopy(raw.data(), fed, into, offset, count);
      fed += count;
      return count;
    }

    private boolean hasMore() throws IOException {
      if (fed < raw.size()) {
        return true;
      }
      try {
        if (!lines.next() || fed + lines.end() - lines.start() > Dialect.MAX_QUOTED) {
          return false;
        }
      } catch (BadRecord lineTooLong) {
        return false;
      }
      takeLine();
      return true;
    }
  }
}
