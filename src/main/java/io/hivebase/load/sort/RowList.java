package io.hivebase.load.sort;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** References to {@link Records} in pages: the page's number above, the offset below. */
public final class RowList {
  private static final int BATCH = 64;

  private final byte[][] pages;
  private long[] references;
  private int count;

  /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  RowList(byte[][] pages, int capacity) {
    this.pages = pages;
    references = new long[capacity];
  }

  public static RowList join(List<RowList> lists) {
    byte[][] pages =
        lists.stream().flatMap(list -> Arrays.stream(list.pages)).toArray(byte[][]::new);
    RowList joined = new RowList(pages, lists.stream().mapToInt(list -> list.count).sum());
    long firstPage = 0;
    for (RowList list : lists) {
      for (int i = 0; i < list.count; i++) {
        joined.references[joined.count++] = list.references[i] + (firstPage << 32);
      }
      firstPage += list.pages.length;
    }
    return joined;
  }

  void add(int page, int record) {
    if (count == references.length) {
      references = Arrays.copyOf(references, count + count / 2 + 16);
    }
    references[count++] = (long) page << 32 | record;
  }

  /** Hands out the records in the order of their keys' bytes. */
  public void sortInto(RecordSink out) throws IOException {
    KeySorter sorter = new KeySorter(pages, references, count);
    sorter.sortRoughly();
    for (int from = 0, to; from < count; from = to) {
      to = sorter.endOfTie(from + BATCH);
      prefetch(from, Math.min(to, from + 2 * BATCH));
      sorter.settle(from, to);
      for (int batch = from; batch < to; batch += 2 * BATCH) {
        int end = Math.min(to, batch + 2 * BATCH);
        if (end - batch < to - from) {
          prefetch(batch, end);
        }
        emit(batch, end, out);
      }
    }
  }

  private void emit(int from, int to, RecordSink out) throws IOException {
    for (int i = from; i < to; i++) {
      out.accept(pages[(int) (references[i] >>> 32)], (int) references[i]);
    }
  }

  /**
   * Sorted records lie all over the heap. Reading a batch in one loop overlaps the cache misses.
   */
  private void prefetch(int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      byte[] page = pages[(int) (references[i] >>> 32)];
      int record = (int) references[i];
      int last = page.length - 1;
      sum += page[record] + page[Math.min(last, record + 64)] + page[Math.min(last, record + 128)];
    }
    prefetched += sum;
  }
}
