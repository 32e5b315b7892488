package io.hivebase.text;

import java.util.Arrays;

/** Adds lines of two words and a whole number to a table, under the key {@code first_second}. */
public final class LineSums {
  private static final int MAX_DIGITS = 18;
  private static final long EACH_BYTE = 0x0101010101010101L;

  private final WordTable table;

  /** Ends with a line break, so no loop below has to watch for the end. */
  private final TextBuffer text = new TextBuffer();

  private int next;

  /** The sum of the amounts' sizes, which no entry can exceed. */
  private long magnitude;

  public LineSums(WordTable table) {
    this.table = table;
  }

  /** Takes one line, or several with line breaks between them. */
  public void start(byte[] lines, int length) {
    text.clear();
    text.append(lines, 0, length);
    text.append((byte) '\n');
    next = 0;
  }

  public boolean hasLine() {
    return next < text.length;
  }

  /** Returns false, and stays at the line, if it is neither of that form nor blank. */
  public boolean addLine() {
    byte[] bytes = text.bytes;
    int first = skipBlanks(next);
    if (bytes[first] == '\n') {
      next = first + 1;
      return true;
    }
    int firstEnd = wordEnd(first);
    int second = skipBlanks(firstEnd);
    int secondEnd = wordEnd(second);
    int sign = skipBlanks(secondEnd);
    int digits = bytes[sign] == '-' || bytes[sign] == '+' ? sign + 1 : sign;
    int at = digits;
    long amount = 0;
    while (bytes[at] >= '0' && bytes[at] <= '9') {
      amount = 10 * amount + (bytes[at++] - '0');
    }
    int end = skipBlanks(at);
    if (at == digits || at - digits > MAX_DIGITS || bytes[end] != '\n') {
      return false;
    }
    // The key is made in place.
    bytes[firstEnd] = '_';
    int gap = second - firstEnd - 1;
    if (gap > 0) {
      System.arraycopy(bytes, second, bytes, firstEnd + 1, secondEnd - second);
    }
    magnitude = (table.size() == 0 ? 0 : magnitude) + amount;
    table.add(text, first, secondEnd - gap, bytes[sign] == '-' ? -amount : amount);
    next = end + 1;
    return true;
  }

  /** The line that {@link #addLine} would add. */
  public byte[] line() {
    int end = next;
    while (text.bytes[end] != '\n') {
      end++;
    }
    return Arrays.copyOfRange(text.bytes, next, end);
  }

  /** Whether the table must be cleared before the next line, lest a sum overflow. */
  public boolean isFull() {
    return magnitude > Long.MAX_VALUE / 2;
  }

  /** Looks at eight bytes at a time for the first one up to a space. */
  private int wordEnd(int from) {
    int at = from;
    while (true) {
      long eight = text.longs.getLong(at);
      long low = (eight - 0x21 * EACH_BYTE) & ~eight & (EACH_BYTE << 7);
      at += Long.numberOfTrailingZeros(low) / 8;
      if (low != 0) {
        if (isBlank(text.bytes[at]) || text.bytes[at] == '\n') {
          return at;
        }
        at++;
      }
    }
  }

  private int skipBlanks(int from) {
    int at = from;
    while (isBlank(text.bytes[at])) {
      at++;
    }
    return at;
  }

  private static boolean isBlank(byte b) {
    return b == ' ' || b == '\t';
  }
}
