package io.hivebase.load.input;

import io.hivebase.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.hbase.util.Bytes;

/** Cuts a stream into lines, in place. A line is valid until the next call of {@link #next}. */
final class LineReader {
  private static final int FIRST_SIZE = 1 << 17;

  private final InputStream in;
  private final byte terminator;
  private final long terminators;
  private final long specials;
  private final int limit;

  // Ends in a spare long, so that a search may read a whole one at any offset of the data.
  private byte[] buffer = new byte[FIRST_SIZE + Long.BYTES];
  private ByteBuffer view = Lanes.view(buffer);
  private int filled;
  private long discarded;
  private int start;
  private int end;
  private int next;
  private long count;
  private boolean ascii;
  private boolean special;

  /** The special byte is the one whose absence lets a line take the short way. */
  LineReader(InputStream in, byte terminator, char special, int limit) {
    this.specials = Lanes.repeat(special);
    this.in = in;
    this.terminator = terminator;
    this.terminators = Lanes.repeat(terminator);
    this.limit = limit;
  }

  /** Moves to the next line; false at the end of the stream. */
  boolean next() throws IOException, BadRecord {
    start = next;
    int at = start;
    long bits = 0;
    long met = 0;
    while (true) {
      // A terminator after the data ends the search without a test of the offset.
      buffer[filled] = terminator;
      long word = view.getLong(at);
      long found;
      while ((found = Lanes.equal(word, terminators)) == 0) {
        bits |= word;
        met |= Lanes.equal(word, specials);
        at += Long.BYTES;
        word = view.getLong(at);
      }
      word &= (found ^ (found - 1)) >>> Byte.SIZE;
      bits |= word;
      met |= Lanes.equal(word, specials);
      at += Lanes.first(found);
      if (at < filled) {
        next = at + 1;
        break;
      }
      int length = at - start;
      boolean more = refill();
      at = length;
      if (!more) {
        next = at;
        if (length == 0) {
          return false;
        }
        break;
      }
    }
    // CRLF that was converted twice has two CRs.
    end = at;
    while (end > start && buffer[end - 1] == '\r') {
      end--;
    }
    ascii = (bits & Lanes.HIGH_BITS) == 0;
    special = met != 0;
    count++;
    return true;
  }

  private boolean refill() throws IOException, BadRecord {
    filled -= start;
    discarded += start;
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, filled);
      start = 0;
    }
    if (filled > limit) {
      throw BadRecord.fatal(
          "the line is longer than the limit of " + (limit >> 20) + " MB",
          "Check that this is a text file.");
    }
    if (filled == buffer.length - Long.BYTES) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * filled, limit + 1) + Long.BYTES);
      view = Lanes.view(buffer);
    }
    int read = in.read(buffer, filled, buffer.length - Long.BYTES - filled);
    filled += Math.max(read, 0);
    return read >= 0;
  }

  byte[] buffer() {
    return buffer;
  }

  ByteBuffer view() {
    return view;
  }

  int start() {
    return start;
  }

  /** Where the line's text ends, before LF or CRLF. */
  int end() {
    return end;
  }

  /** Where the line ends, after its terminator. */
  int endOfTerminator() {
    return next;
  }

  /** How many bytes of the stream lie before the next line. */
  long position() {
    return discarded + next;
  }

  /** How many lines have been read. */
  long count() {
    return count;
  }

  boolean isUtf8() {
    return ascii || Utf8.isValid(buffer, start, end - start);
  }

  /** Whether the line's text has these bytes at this offset of the buffer. */
  boolean has(byte[] bytes, int at) {
    return at + bytes.length <= end
        && buffer[at] == bytes[0]
        && Bytes.equals(bytes, 0, bytes.length, buffer, at, bytes.length);
  }

  boolean hasSpecial() {
    return special;
  }
}
