package io.hivebase.load.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The {@link Records} that one thread has read, in pages. */
public final class RowBuffer {
  private static final int FIRST_PAGE = 16 << 10;

  /** Just under a power of two, so that with its header a page fills whole regions of G1's heap. */
  private static final int LARGEST_PAGE = (4 << 20) - 64;

  private static final int SAMPLE_EVERY_BYTES = 16 << 10;

  /** A row's reference, and its entries in the sorter's four arrays. */
  private static final int SORT_BYTES_PER_ROW = 44;

  private final List<byte[]> pages = new ArrayList<>();
  private final List<byte[]> sample = new ArrayList<>();
  private int[] pageEnds = new int[16];
  private byte[] page = new byte[0];
  private int used;
  private long bytes;
  private long nextSample;
  private long allocated;
  private int rows;

  public void add(long origin, byte[] row, int offset, int keyLength, int bodyLength) {
    int size = Records.HEADER + keyLength + bodyLength;
    if (size > page.length - used) {
      newPage(size);
    }
    Records.writeHeader(page, used, keyLength, bodyLength, origin);
    System.arraycopy(row, offset, page, used + Records.HEADER, keyLength + bodyLength);
    if (bytes >= nextSample) {
      sample.add(Records.key(page, used));
      nextSample = bytes + Math.max(SAMPLE_EVERY_BYTES, 64L * keyLength);
    }
    used += size;
    pageEnds[pages.size() - 1] = used;
    bytes += size;
    rows++;
  }

  private void newPage(int size) {
    page = new byte[Math.max(size, (int) Math.min(LARGEST_PAGE, FIRST_PAGE + allocated))];
    pages.add(page);
    allocated += page.length;
    used = 0;
    if (pages.size() > pageEnds.length) {
      pageEnds = Arrays.copyOf(pageEnds, 2 * pageEnds.length);
    }
  }

  public long bytes() {
    return bytes;
  }

  /** The heap that holding and sorting these rows takes. */
  public long memory() {
    return allocated + (long) rows * SORT_BYTES_PER_ROW;
  }

  /** Keys that stand for about equal numbers of bytes. */
  public List<byte[]> sample() {
    return sample;
  }

  /** Shares the rows out among the ranges. */
  public RowList[] split(KeyRanges ranges) {
    byte[][] all = pages.toArray(new byte[0][]);
    RowList[] lists = new RowList[ranges.count()];
    for (int range = 0; range < lists.length; range++) {
      lists[range] = new RowList(all, rows / lists.length + rows / lists.length / 8);
    }
    for (int number = 0; number < all.length; number++) {
      splitPage(number, ranges, lists);
    }
    return lists;
  }

  private void splitPage(int number, KeyRanges ranges, RowList[] lists) {
    byte[] records = pages.get(number);
    int end = pageEnds[number];
    for (int at = 0; at < end; at += Records.size(records, at)) {
      int range = ranges.of(records, at + Records.HEADER, Records.keyLength(records, at));
      lists[range].add(number, at);
    }
  }
}
