package io.hivebase.load.sort;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Sorts references to records by key. Seven bytes of each key are copied into a word beside its
 * reference, so that the radix sort reads no record; only keys that tie fetch their next seven.
 */
final class KeySorter {
  private static final int WORD_BYTES = 7;

  /** A word's lowest byte is the number of key bytes in it, or this if the key goes on. */
  private static final int GOES_ON = WORD_BYTES + 1;

  private static final int INSERTION_SORT_BELOW = 40;

  private final byte[][] pages;
  private final long[] references;
  private final long[] words;
  private final long[] spareReferences;
  private final long[] spareWords;

  /** One table for each level of the radix sort; each level settles eight bits or more. */
  private final int[][] bucketEnds = new int[Long.BYTES][256];

  /** Ties as {from, to, depth}. Long keys would overflow a recursion. */
  private final Deque<int[]> pending = new ArrayDeque<>();

  private int roughDepth;

  KeySorter(byte[][] pages, long[] references, int count) {
    this.pages = pages;
    this.references = references;
    words = new long[count];
    spareReferences = new long[count];
    spareWords = new long[count];
  }

  /** Sorts by the first words alone. Each stretch must then be settled before it is used. */
  void sortRoughly() {
    if (words.length > 1) {
      roughDepth = sortByWords(0, words.length, 0);
    }
  }

  /** The first place from this one on that divides no tie of the rough order. */
  int endOfTie(int place) {
    int end = Math.min(place, words.length);
    while (end < words.length && words[end] == words[end - 1]) {
      end++;
    }
    return end;
  }

  /** Completes the order of a stretch. Done just before its use, it fetches no record twice. */
  void settle(int from, int to) {
    findTies(from, to, roughDepth);
    while (!pending.isEmpty()) {
      int[] tie = pending.pop();
      findTies(tie[0], tie[1], sortByWords(tie[0], tie[1], tie[2]));
    }
  }

  /** Returns the depth up to which the keys are then in order. */
  private int sortByWords(int from, int to, int equalUpTo) {
    int depth = equalUpTo + sharedBytes(from, to, equalUpTo);
    loadWords(from, to, depth);
    sortWords(from, to, 0);
    return depth + WORD_BYTES;
  }

  /** How many bytes from this depth on all the keys share. Zero when too few to save a pass. */
  private int sharedBytes(int from, int to, int depth) {
    byte[] first = page(from);
    int firstKey = (int) references[from] + Records.HEADER + depth;
    int shared = Records.keyLength(first, (int) references[from]) - depth;
    for (int i = from + 1; i < to && shared >= 4; i++) {
      byte[] page = page(i);
      int key = (int) references[i] + Records.HEADER + depth;
      shared = Math.min(shared, Records.keyLength(page, (int) references[i]) - depth);
      if (!Bytes.equals(first, firstKey, shared, page, key, shared)) {
        shared = 0;
        while (first[firstKey + shared] == page[key + shared]) {
          shared++;
        }
      }
    }
    return shared >= 4 ? shared : 0;
  }

  private void loadWords(int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      words[i] = word(page(i), (int) references[i], depth);
    }
  }

  static long word(byte[] page, int record, int depth) {
    int left = Records.keyLength(page, record) - depth;
    int at = record + Records.HEADER + depth;
    if (left > WORD_BYTES) {
      return (Bytes.toLong(page, at) & ~0xFFL) | GOES_ON;
    }
    long word = left;
    for (int i = 0; i < left; i++) {
      word |= (page[at + i] & 0xFFL) << (56 - 8 * i);
    }
    return word;
  }

  private byte[] page(int index) {
    return pages[(int) (references[index] >>> 32)];
  }

  private void findTies(int from, int to, int depth) {
    int start = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || words[i] != words[start]) {
        if (i - start > 1 && (words[start] & 0xFF) == GOES_ON) {
          pending.push(new int[] {start, i, depth});
        }
        start = i;
      }
    }
  }

  private void sortWords(int from, int to, int level) {
    if (to - from < INSERTION_SORT_BELOW) {
      insertionSort(from, to);
      return;
    }
    long differing = differingBits(from, to);
    if (differing == 0) {
      return;
    }
    int[] ends = bucketEnds[level];
    distribute(from, to, Math.max(0, 56 - Long.numberOfLeadingZeros(differing)), ends);
    int start = from;
    for (int end : ends) {
      if (end - start > 1) {
        sortWords(start, end, level + 1);
      }
      start = end;
    }
  }

  private long differingBits(int from, int to) {
    long first = words[from];
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= words[i] ^ first;
    }
    return differing;
  }

  private void distribute(int from, int to, int shift, int[] next) {
    Arrays.fill(next, 0);
    for (int i = from; i < to; i++) {
      next[(int) (words[i] >>> shift) & 0xFF]++;
    }
    int start = from;
    for (int bucket = 0; bucket < next.length; bucket++) {
      int size = next[bucket];
      next[bucket] = start;
      start += size;
    }
    for (int i = from; i < to; i++) {
      int place = next[(int) (words[i] >>> shift) & 0xFF]++;
      spareWords[place] = words[i];
      spareReferences[place] = references[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(spareReferences, from, references, from, to - from);
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      long reference = references[i];
      int place = i;
      while (place > from && words[place - 1] + Long.MIN_VALUE > word + Long.MIN_VALUE) {
        words[place] = words[place - 1];
        references[place] = references[place - 1];
        place--;
      }
      words[place] = word;
      references[place] = reference;
    }
  }
}
