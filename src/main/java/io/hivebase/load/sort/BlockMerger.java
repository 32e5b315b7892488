package io.hivebase.load.sort;

import java.io.IOException;
import java.util.Arrays;

/**
 * Merges blocks of sorted {@link Records} that arrive in the order of their first keys. It holds
 * only the blocks that reach past the latest first key: one for each sorted run, at most.
 */
public final class BlockMerger {
  private final RecordSink out;
  private Cursor[] heap = new Cursor[16];
  private int size;

  public BlockMerger(RecordSink out) {
    this.out = out;
  }

  /** Takes a block, which is not empty and which nobody changes afterwards. */
  public void add(byte[] block) throws IOException {
    Cursor cursor = new Cursor(block);
    while (size > 0 && !cursor.isBefore(heap[0])) {
      emitLeast();
    }
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, 2 * size);
    }
    int place = size++;
    while (place > 0 && cursor.isBefore(heap[(place - 1) / 2])) {
      heap[place] = heap[(place - 1) / 2];
      place = (place - 1) / 2;
    }
    heap[place] = cursor;
  }

  public void finish() throws IOException {
    while (size > 0) {
      emitLeast();
    }
  }

  private void emitLeast() throws IOException {
    Cursor cursor = heap[0];
    out.accept(cursor.block, cursor.record);
    if (!cursor.advance()) {
      cursor = heap[--size];
    }
    int place = 0;
    for (int child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && heap[child + 1].isBefore(heap[child])) {
        child++;
      }
      if (!heap[child].isBefore(cursor)) {
        break;
      }
      heap[place] = heap[child];
      place = child;
    }
    heap[place] = cursor;
  }

  private static final class Cursor {
    final byte[] block;
    int record;

    /** The key's first bytes, which settle most comparisons. */
    long word;

    Cursor(byte[] block) {
      this.block = block;
      word = KeySorter.word(block, 0, 0) + Long.MIN_VALUE;
    }

    boolean advance() {
      record += Records.size(block, record);
      if (record == block.length) {
        return false;
      }
      word = KeySorter.word(block, record, 0) + Long.MIN_VALUE;
      return true;
    }

    boolean isBefore(Cursor other) {
      return word != other.word
          ? word < other.word
          : Records.compareKeys(block, record, other.block, other.record) < 0;
    }
  }
}
