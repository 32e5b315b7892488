package io.hivebase.load.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Cuts one file into parts that each start with a record. Part i owns the first provable record
 * start in its nominal range of bytes. If there is none it is empty, and the part before reads on.
 * Every task finds the same answer by itself, from the bytes near the cut.
 */
final class Boundaries {
  static final long NONE = -1;
  private static final long UNKNOWN = -2;

  private final InputFile file;
  private final Dialect dialect;
  private final long partSize;
  private final long top;
  private final int parts;
  private final AtomicLongArray starts;
  private final AtomicLongArray firstQuotes;
  private final AtomicLongArray firstLines;

  Boundaries(InputFile file, Layout layout, long partSize) {
    this.file = file;
    this.dialect = layout.dialect;
    this.partSize = partSize;
    // The header stays in part 0. No charset takes more than twice the bytes of UTF-8, mark and
    // all.
    this.top = 2 * layout.skippedBytes + 3;
    this.parts =
        file.isSplittable(dialect.format) ? (int) Math.max(1, (file.length - top) / partSize) : 1;
    long[] unknown = new long[parts];
    Arrays.fill(unknown, UNKNOWN);
    this.starts = new AtomicLongArray(unknown);
    this.firstQuotes = new AtomicLongArray(unknown);
    this.firstLines = new AtomicLongArray(unknown);
    starts.set(0, 0);
    firstLines.set(0, 0);
  }

  int parts() {
    return parts;
  }

  long size(int part) {
    return parts == 1 ? file.estimatedSize() : nominal(part + 1) - nominal(part);
  }

  long nominal(int part) {
    return part == 0 ? 0 : part == parts ? file.length : top + part * partSize;
  }

  /** The offset of the part's first record, or {@link #NONE}. */
  long start(int part) throws IOException {
    if (starts.get(part) == UNKNOWN) {
      long line = firstLine(part);
      starts.set(part, line == NONE || dialect.format != Format.CSV ? line : prove(part, line));
    }
    return starts.get(part);
  }

  long end(int part) throws IOException {
    for (int next = part + 1; next < parts; next++) {
      if (start(next) != NONE) {
        return start(next);
      }
    }
    return file.length;
  }

  /** The offset of the first line that starts in the part's nominal range, or {@link #NONE}. */
  long firstLine(int part) throws IOException {
    if (part == 0) {
      return 0;
    }
    long from = nominal(part) - 1;
    long found = find(dialect.terminator, from, nominal(part + 1) - 1);
    return found == NONE ? NONE : found + 1;
  }

  /**
   * A line starts either a record or inside quotes. Parse on under both assumptions until one meets
   * a fault that would fail the load, or both end a record at the same offset.
   */
  private long prove(int part, long line) throws IOException {
    if (!hasQuoteInReach(part)) {
      return line;
    }
    long limit = nominal(part + 1) - line;
    byte[] opened = {'"', dialect.terminator};
    try (InputStream first = file.bytes(line, file.length);
        InputStream second = file.bytes(line, file.length)) {
      RecordReader inside =
          dialect.records(new SequenceInputStream(new ByteArrayInputStream(opened), second));
      if (!advance(inside)) {
        return line;
      }
      long closed = inside.position() - opened.length;
      RecordReader outside = dialect.records(first);
      while (true) {
        long other = inside.position() - opened.length;
        if (Math.max(other, outside.position()) >= limit) {
          return NONE;
        } else if (outside.position() == other) {
          return line + other;
        } else if (outside.position() < other && !advance(outside)) {
          return line + closed;
        } else if (outside.position() > other && !advance(inside)) {
          return line;
        }
      }
    }
  }

  private static boolean advance(RecordReader reader) throws IOException {
    try {
      return reader.next();
    } catch (BadRecord bad) {
      return !bad.isFatal();
    }
  }

  /** Spares the parser a long search, and searches each byte once however small the parts are. */
  private boolean hasQuoteInReach(int part) throws IOException {
    long reach = nominal(part + 1) + Dialect.MAX_QUOTED;
    for (int next = part; next < parts && nominal(next) < reach; next++) {
      if (firstQuotes.get(next) == UNKNOWN) {
        firstQuotes.set(next, find((byte) '"', nominal(next), nominal(next + 1)));
      }
      if (firstQuotes.get(next) != NONE) {
        return true;
      }
    }
    return false;
  }

  /** The number of lines before the part's first record. Counts on from the last known. */
  long linesBefore(int part) throws IOException {
    if (firstLines.get(part) == UNKNOWN) {
      int known = part;
      while (firstLines.get(known) == UNKNOWN) {
        known--;
      }
      firstLines.set(part, firstLines.get(known) + count(start(known), start(part)));
    }
    return firstLines.get(part);
  }

  private long find(byte value, long from, long to) throws IOException {
    try (InputStream in = file.bytes(from, to)) {
      long found = Lanes.find(in, value);
      return found < 0 ? NONE : from + found;
    }
  }

  private long count(long from, long to) throws IOException {
    if (from == to) {
      return 0;
    }
    try (InputStream in = file.bytes(from, to)) {
      return Lanes.count(in, dialect.terminator);
    }
  }
}
