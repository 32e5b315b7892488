package io.hivebase.handler.range;

import io.hivebase.mapping.Printable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The byte strings from a start up to, but without, a stop, in HBase's unsigned order. */
public final class ByteRange {
  public static final ByteRange ALL = new ByteRange(new byte[0], null);

  private final byte[] start;
  private final byte @Nullable [] stop;

  /** A null stop leaves the range open at the top. */
  public ByteRange(byte[] start, byte @Nullable [] stop) {
    this.start = start;
    this.stop = stop;
  }

  /** A range as HBase gives it, where an empty stop means none. */
  public static ByteRange ofRows(byte[] start, byte[] stop) {
    return new ByteRange(start, stop.length == 0 ? null : stop);
  }

  public static ByteRange point(byte[] bytes) {
    return new ByteRange(bytes, successor(bytes));
  }

  public static ByteRange startingWith(byte[] prefix) {
    return new ByteRange(prefix, afterPrefix(prefix));
  }

  public byte[] start() {
    return start;
  }

  public byte @Nullable [] stop() {
    return stop;
  }

  /** The stop as HBase takes it: empty for none. */
  public byte[] stopRow() {
    return stop == null ? new byte[0] : stop;
  }

  public boolean isPoint() {
    return stop != null && stop.length == start.length + 1 && Arrays.equals(stop, successor(start));
  }

  /** The narrowest range around this one whose bounds have at most that many bytes. */
  public ByteRange widenedTo(int length) {
    return new ByteRange(
        start.length > length ? Arrays.copyOf(start, length) : start,
        stop != null && stop.length > length ? afterPrefix(Arrays.copyOf(stop, length)) : stop);
  }

  boolean isEmpty() {
    return !endsAfter(start);
  }

  boolean endsAfter(byte[] bytes) {
    return stop == null || compare(stop, bytes) > 0;
  }

  /** The very next byte string. */
  static byte[] successor(byte[] bytes) {
    return Arrays.copyOf(bytes, bytes.length + 1);
  }

  /** The first byte string above all that start with the prefix, or null if there is none. */
  static byte @Nullable [] afterPrefix(byte[] prefix) {
    for (int i = prefix.length - 1; i >= 0; i--) {
      if (prefix[i] != (byte) 0xFF) {
        byte[] after = Arrays.copyOf(prefix, i + 1);
        after[i]++;
        return after;
      }
    }
    return null;
  }

  static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }

  static byte[] concat(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  static int compare(byte[] a, byte[] b) {
    for (int i = 0, n = Math.min(a.length, b.length); i < n; i++) {
      if (a[i] != b[i]) {
        return (a[i] & 0xFF) - (b[i] & 0xFF);
      }
    }
    return a.length - b.length;
  }

  @Override
  public String toString() {
    String from = Printable.quote(start, 0, start.length);
    if (isPoint()) {
      return from;
    }
    return "[" + from + ", " + (stop == null ? "" : Printable.quote(stop, 0, stop.length)) + ")";
  }
}
