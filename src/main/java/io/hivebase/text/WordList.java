package io.hivebase.text;

import java.util.Arrays;

/** Words as ranges of one reused buffer. */
public final class WordList {
  /** In a table for {@link #addRuns}: the byte belongs to a word. */
  static final int IN_WORD = 0x100;

  static final int BATCH = 256;

  private static final int BLOCK = 4096;

  final TextBuffer text = new TextBuffer();

  /** The start and the end of each word. */
  int[] edges = new int[64];

  int size;

  /** Working room for {@link WordTable#addAll}, kept here since tables must be small. */
  final long[] batch = new long[3 * BATCH];

  public int size() {
    return size;
  }

  public byte[] bytes() {
    return text.bytes;
  }

  public int start(int word) {
    return edges[2 * word];
  }

  public int end(int word) {
    return edges[2 * word + 1];
  }

  /** Whether there is enough here for {@link WordTable#addAll} to run at full speed. */
  public boolean isWorthCounting() {
    return size >= BATCH || text.length >= BLOCK;
  }

  void clear() {
    text.clear();
    size = 0;
  }

  /** Adds the word from {@code start} to the end of the buffer. */
  void endWord(int start) {
    set(extend(1) - 1, start, text.length);
  }

  /** Makes room for words that are yet to be set, and returns the new size. */
  int extend(int words) {
    size += words;
    reserveEdges(2 * size);
    return size;
  }

  void set(int word, int start, int end) {
    edges[2 * word] = start;
    edges[2 * word + 1] = end;
  }

  /**
   * Copies the source and adds each run of word bytes in it. The table gives, for each byte, what
   * to store for it, plus {@link #IN_WORD}. The loop has no branch that depends on the text: a
   * mispredicted one at each word would cost more than all the rest.
   */
  void addRuns(byte[] source, int from, int to, char[] table) {
    text.reserve(to - from);
    byte[] out = text.bytes;
    int shift = text.length - from;
    int edge = 2 * size;
    for (int block = from; block < to; block += BLOCK) {
      int blockEnd = Math.min(to, block + BLOCK);
      reserveEdges(edge + blockEnd - block + 2);
      int[] found = edges;
      int inWord = edge & 1;
      for (int i = block; i < blockEnd; i++) {
        int entry = table[source[i] & 0xFF];
        out[i + shift] = (byte) entry;
        found[edge] = i + shift;
        edge += (entry >> 8) ^ inWord;
        inWord = entry >> 8;
      }
    }
    text.length = to + shift;
    if ((edge & 1) != 0) {
      edges[edge++] = text.length;
    }
    size = edge / 2;
  }

  private void reserveEdges(int needed) {
    if (needed > edges.length) {
      edges = Arrays.copyOf(edges, Math.max(needed, 2 * edges.length));
    }
  }
}
