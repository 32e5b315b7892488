package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Rows from the files of one region. */
final class FileRows implements RowSource {
  private static final CellComparator ORDER = CellComparator.getInstance();

  private final List<FamilyCells> families = new ArrayList<>();
  private final Iterator<ByteRange> ranges;
  private final List<Cell> cells = new ArrayList<>();
  private final CellCursor row = new CellCursor();
  private @Nullable ByteRange range;
  private long scanned;

  private FileRows(ByteRanges keys) {
    ranges = keys.list().iterator();
  }

  static FileRows open(Configuration conf, TableRead read, List<StoreFiles> stores, ByteRanges keys)
      throws IOException {
    Set<String> needed =
        read.cells().fetched().stream()
            .map(column -> column.familyName())
            .collect(Collectors.toSet());
    stores.sort((a, b) -> Bytes.compareTo(Bytes.toBytes(a.family), Bytes.toBytes(b.family)));
    FileRows rows = new FileRows(keys);
    try {
      for (StoreFiles store : stores) {
        if (needed.contains(store.family)) {
          FamilyCells family = new FamilyCells(store);
          rows.families.add(family);
          family.open(conf, keys.isPoints());
        }
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      rows.close();
      throw e;
    }
    return rows;
  }

  @Override
  public @Nullable List<Cell> next() throws IOException {
    cells.clear();
    while (cells.isEmpty()) {
      Cell first = range == null ? null : firstWithin(range);
      if (first != null) {
        scanned++;
        row.moveTo(first);
        for (FamilyCells family : families) {
          family.takeRow(row, cells);
        }
      } else if (ranges.hasNext()) {
        range = ranges.next();
        for (FamilyCells family : families) {
          family.skipTo(range.start());
        }
      } else {
        return null;
      }
    }
    return cells;
  }

  private @Nullable Cell firstWithin(ByteRange keys) {
    Cell first = null;
    for (FamilyCells family : families) {
      Cell cell = family.peek();
      if (cell != null && (first == null || ORDER.compareRows(cell, first) < 0)) {
        first = cell;
      }
    }
    byte[] stop = keys.stop();
    return first == null || (stop != null && ORDER.compareRows(first, stop, 0, stop.length) >= 0)
        ? null
        : first;
  }

  @Override
  public long rowsScanned() {
    return scanned;
  }

  @Override
  public long rowsFromFiles() {
    return scanned;
  }

  @Override
  public void close() throws IOException {
    for (FamilyCells family : families) {
      family.close();
    }
  }
}
