package io.hivebase.text;

/**
 * A table as bytes, for the way from one task to the next: for each word its length, its count and
 * its bytes. Numbers take seven bits a byte, lowest first. One thread at a time may use it.
 */
public final class PackedCounts {
  private final TextBuffer buffer = new TextBuffer();
  private int position;

  /** Packs a table; the result is valid until the next call. */
  public TextBuffer pack(WordTable table) {
    buffer.clear();
    for (int entry = 0; entry < table.size(); entry++) {
      writeNumber(table.length(entry));
      writeNumber(table.count(entry));
      table.appendWord(entry, buffer);
    }
    return buffer;
  }

  /** Adds packed counts to a table. */
  public void addTo(WordTable table, byte[] packed, int length) {
    buffer.clear();
    buffer.append(packed, 0, length);
    position = 0;
    while (position < length) {
      int wordLength = (int) readNumber();
      long count = readNumber();
      table.add(buffer, position, position + wordLength, count);
      position += wordLength;
    }
  }

  private void writeNumber(long number) {
    long rest = number;
    for (; rest >= 0x80; rest >>>= 7) {
      buffer.append((byte) (rest | 0x80));
    }
    buffer.append((byte) rest);
  }

  private long readNumber() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = buffer.bytes[position++];
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }
}
