package io.hivebase.load.sort;

import io.hivebase.load.row.RowLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.hbase.util.Bytes;

/** Ranges of sort keys that hold about equal shares of a load. No row is in two of them. */
public final class KeyRanges {
  private final byte[][] cuts;

  /** The cuts are the first keys of all ranges but the first. */
  public KeyRanges(List<byte[]> cuts) {
    this.cuts = cuts.toArray(new byte[0][]);
  }

  /** At most {@code wanted} ranges, of which no region meets more than {@code mostPerRegion}. */
  public static KeyRanges choose(
      RowLayout layout,
      List<byte[]> sampleKeys,
      int wanted,
      List<byte[]> regionStarts,
      int mostPerRegion) {
    List<byte[]> rows = new ArrayList<>();
    for (byte[] key : sampleKeys) {
      rows.add(layout.rowOf(key));
    }
    rows.sort(Bytes.BYTES_COMPARATOR);
    TreeSet<byte[]> regions = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    regions.addAll(regionStarts);
    regions.add(new byte[0]);

    TreeSet<byte[]> cutRows = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    Map<byte[], List<byte[]>> within = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    int slack = rows.size() / wanted / 8;
    for (int i = 1; i < wanted && !rows.isEmpty(); i++) {
      int at = (int) ((long) rows.size() * i / wanted);
      // A cut close to a region's start moves there, or the region would get a sliver of a file.
      byte[] region = regions.floor(rows.get(Math.min(rows.size() - 1, at + slack)));
      if (Bytes.compareTo(region, rows.get(Math.max(0, at - slack))) >= 0) {
        cutRows.add(region);
      } else if (Bytes.compareTo(rows.get(at), rows.get(0)) > 0) {
        within.computeIfAbsent(region, start -> new ArrayList<>()).add(rows.get(at));
      }
    }
    for (List<byte[]> inner : within.values()) {
      int pieces = Math.min(inner.size() + 1, mostPerRegion);
      for (int i = 1; i < pieces; i++) {
        cutRows.add(inner.get((int) ((inner.size() + 1L) * i / pieces) - 1));
      }
    }
    List<byte[]> cuts = new ArrayList<>();
    cutRows.forEach(row -> cuts.add(layout.firstKeyOf(row)));
    return new KeyRanges(cuts);
  }

  public int count() {
    return cuts.length + 1;
  }

  public List<byte[]> cuts() {
    List<byte[]> list = new ArrayList<>();
    Collections.addAll(list, cuts);
    return list;
  }

  /** The number of the range that holds a key. */
  public int of(byte[] key, int offset, int length) {
    int low = 0;
    int high = cuts.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Bytes.compareTo(key, offset, length, cuts[middle], 0, cuts[middle].length) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
