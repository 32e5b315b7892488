package io.hivebase.text;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Counts words with no object per word. Entries are numbered in the order in which they came, which
 * also keeps the frequent ones close together in the processor's cache.
 *
 * <p>An entry is three longs: two of key, one of count. A word of up to 15 bytes is its own key,
 * with its length in the last byte. A longer word's key is its hash, then a negative long with its
 * length and its place in an arena.
 */
public final class WordTable {
  private static final int STRIDE = 3;
  private static final int MAX_INLINE = 15;
  private static final int FIRST_CAPACITY = 4;

  /** Above this, clearing frees the arrays: wiping them would slow every small group to come. */
  private static final int MAX_CAPACITY_KEPT = 256;

  private static final long[] NO_ARENA = {};

  /** By length, the bits that a word takes up in its first long, and in its second. */
  private static final long[] HEAD_BITS = new long[MAX_INLINE + 2];

  private static final long[] TAIL_BITS = new long[MAX_INLINE + 2];

  // Random multipliers: no text can be prepared whose words all collide.
  private static final long A = randomOdd();
  private static final long B = randomOdd();
  private static final long C = randomOdd();
  private static final long D = randomOdd();

  static {
    for (int length = 0; length <= MAX_INLINE; length++) {
      HEAD_BITS[length] = length >= 8 ? -1 : (1L << (8 * length)) - 1;
      TAIL_BITS[length] = length <= 8 ? 0 : (1L << (8 * (length - 8))) - 1;
    }
  }

  private long[] entries = new long[STRIDE * FIRST_CAPACITY];

  /** Open addressing, at most half full: an entry's number plus one, or 0. */
  private int[] slots = new int[2 * FIRST_CAPACITY];

  private long[] arena = NO_ARENA;
  private int arenaUsed;
  private int size;

  public int size() {
    return size;
  }

  /** The bytes of heap that the table holds. */
  public long memory() {
    return 96 + 8L * entries.length + 4L * slots.length + 8L * arena.length;
  }

  /** The bytes that its words of more than 15 bytes take up. */
  public long longWordBytes() {
    return 8L * arenaUsed;
  }

  public long count(int entry) {
    return entries[STRIDE * entry + 2];
  }

  public void clear() {
    if (slots.length > 2 * MAX_CAPACITY_KEPT) {
      release();
    } else {
      Arrays.fill(slots, 0);
      arenaUsed = 0;
      size = 0;
    }
  }

  /** Clears the table and gives up its memory. */
  public void release() {
    entries = new long[STRIDE * FIRST_CAPACITY];
    slots = new int[2 * FIRST_CAPACITY];
    arena = NO_ARENA;
    arenaUsed = 0;
    size = 0;
  }

  public void addAll(WordList words) {
    for (int first = 0; first < words.size; first += WordList.BATCH) {
      int count = Math.min(WordList.BATCH, words.size - first);
      findHomes(words, first, count);
      int missed = countAtHome(words.batch, count);
      for (int i = 0; i < missed; i++) {
        int word = first + (int) words.batch[STRIDE * i];
        add(words.text, words.start(word), words.end(word), 1);
      }
    }
  }

  /**
   * Notes each word's key and the entry in its first slot. Neither this loop nor the next has a
   * branch that waits for memory, so the processor overlaps the cache misses of a whole batch.
   */
  private void findHomes(WordList words, int first, int count) {
    ByteBuffer text = words.text.longs;
    long[] batch = words.batch;
    for (int i = 0; i < count; i++) {
      int from = words.start(first + i);
      // A longer word gets a key that no entry has.
      int length = Math.min(words.end(first + i) - from, MAX_INLINE + 1);
      long head = head(text, from, length);
      long tail = tail(text, from, length);
      batch[STRIDE * i] = head;
      batch[STRIDE * i + 1] = tail;
      batch[STRIDE * i + 2] = slots[hash(head, tail) & (slots.length - 1)] - 1L;
    }
  }

  /** Counts the words that are in their first slot, and leaves the others' numbers in the batch. */
  private int countAtHome(long[] batch, int count) {
    int missed = 0;
    for (int i = 0; i < count; i++) {
      int entry = (int) batch[STRIDE * i + 2];
      int empty = entry >> 31;
      int at = STRIDE * (entry & ~empty);
      long difference =
          (entries[at] ^ batch[STRIDE * i]) | (entries[at + 1] ^ batch[STRIDE * i + 1]) | empty;
      int miss = (int) ((difference | -difference) >>> 63);
      entries[at + 2] += 1 - miss;
      batch[STRIDE * missed] = i;
      missed += miss;
    }
    return missed;
  }

  private static long head(ByteBuffer text, int from, int length) {
    return text.getLong(from) & HEAD_BITS[length];
  }

  private static long tail(ByteBuffer text, int from, int length) {
    return (text.getLong(from + 8) & TAIL_BITS[length]) | (long) length << 56;
  }

  void add(TextBuffer text, int from, int to, long count) {
    int entry = find(text.longs, from, to - from, true);
    entries[STRIDE * entry + 2] += count;
  }

  /** The number of a word's entry, or -1. */
  public int indexOf(TextBuffer text, int from, int to) {
    return find(text.longs, from, to - from, false);
  }

  public void appendWord(int entry, TextBuffer out) {
    int length = length(entry);
    out.reserve(length);
    for (int done = 0; done < length; done += 8) {
      out.longs.putLong(out.length + done, chunk(entry, done / 8));
    }
    out.length += length;
  }

  int length(int entry) {
    long tail = entries[STRIDE * entry + 1];
    return tail < 0 ? (int) (tail >>> 32) & Integer.MAX_VALUE : (int) (tail >>> 56);
  }

  /** Orders two entries by their words' bytes, as Hive orders strings. */
  int compareWords(int a, int b) {
    int shorter = Math.min(length(a), length(b));
    for (int done = 0; done < shorter; done += 8) {
      long difference = chunk(a, done / 8) ^ chunk(b, done / 8);
      if (difference != 0) {
        return Long.compareUnsigned(
            Long.reverseBytes(chunk(a, done / 8)), Long.reverseBytes(chunk(b, done / 8)));
      }
    }
    return length(a) - length(b);
  }

  /** Eight bytes of a word, filled up with zeros. */
  private long chunk(int entry, int index) {
    long tail = entries[STRIDE * entry + 1];
    if (tail < 0) {
      return arena[(int) tail + index];
    }
    return index == 0 ? entries[STRIDE * entry] : tail & TAIL_BITS[MAX_INLINE];
  }

  private int find(ByteBuffer text, int from, int length, boolean create) {
    if (length > MAX_INLINE) {
      return findLong(text, from, length, create);
    }
    long head = head(text, from, length);
    long tail = tail(text, from, length);
    int mask = slots.length - 1;
    for (int slot = hash(head, tail) & mask; ; slot = (slot + 1) & mask) {
      int entry = slots[slot] - 1;
      if (entry < 0) {
        return create ? insert(slot, head, tail) : -1;
      }
      if (entries[STRIDE * entry] == head && entries[STRIDE * entry + 1] == tail) {
        return entry;
      }
    }
  }

  private int findLong(ByteBuffer text, int from, int length, boolean create) {
    int last = (length - 1) / 8;
    long end = text.getLong(from + 8 * last) & HEAD_BITS[length - 8 * last];
    // Every long word has two whole chunks, so words of up to 24 bytes enter neither loop.
    long head = mix(mix(mix(length, end), text.getLong(from)), text.getLong(from + 8));
    for (int i = 2; i < last; i++) {
      head = mix(head, text.getLong(from + 8 * i));
    }
    int mask = slots.length - 1;
    for (int slot = hash(head, 0) & mask; ; slot = (slot + 1) & mask) {
      int entry = slots[slot] - 1;
      if (entry < 0) {
        return create ? insert(slot, head, store(text, from, length, end)) : -1;
      }
      if (entries[STRIDE * entry] == head && length(entry) == length) {
        int start = (int) entries[STRIDE * entry + 1];
        long difference = arena[start + last] ^ end;
        difference |= arena[start] ^ text.getLong(from);
        difference |= arena[start + 1] ^ text.getLong(from + 8);
        for (int i = 2; i < last; i++) {
          difference |= arena[start + i] ^ text.getLong(from + 8 * i);
        }
        if (difference == 0) {
          return entry;
        }
      }
    }
  }

  private static long mix(long hash, long chunk) {
    return (hash ^ hash >>> 29) * C + chunk * A + (chunk >>> 32) * B;
  }

  /** Copies a long word into the arena, and returns the second long of its key. */
  private long store(ByteBuffer text, int from, int length, long end) {
    int start = arenaUsed;
    arenaUsed += (length + 7) / 8;
    if (arenaUsed > arena.length) {
      arena = Arrays.copyOf(arena, Math.max(arenaUsed, 2 * arena.length));
    }
    for (int i = start; i < arenaUsed - 1; i++) {
      arena[i] = text.getLong(from + 8 * (i - start));
    }
    arena[arenaUsed - 1] = end;
    return Long.MIN_VALUE | (long) length << 32 | start;
  }

  private int insert(int slot, long head, long tail) {
    int entry = size++;
    if (STRIDE * size > entries.length) {
      entries = Arrays.copyOf(entries, 2 * entries.length);
    }
    entries[STRIDE * entry] = head;
    entries[STRIDE * entry + 1] = tail;
    entries[STRIDE * entry + 2] = 0;
    slots[slot] = size;
    if (2 * size > slots.length) {
      doubleSlots();
    }
    return entry;
  }

  private void doubleSlots() {
    slots = new int[2 * slots.length];
    int mask = slots.length - 1;
    for (int entry = 0; entry < size; entry++) {
      int slot = hash(entries[STRIDE * entry], Math.max(entries[STRIDE * entry + 1], 0)) & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = entry + 1;
    }
  }

  private static int hash(long head, long tail) {
    long sum = head * A + (head >>> 32) * B + tail * C + (tail >>> 32) * D;
    return (int) (((sum ^ (sum >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  private static long randomOdd() {
    return ThreadLocalRandom.current().nextLong() | 1;
  }
}
