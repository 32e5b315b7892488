package io.hivebase.handler.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.PrivateCellUtil;
import org.apache.hadoop.hbase.Tag;
import org.apache.hadoop.hbase.TagType;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.KeyValueHeap;
import org.apache.hadoop.hbase.regionserver.KeyValueScanner;
import org.apache.hadoop.hbase.regionserver.StoreFileScanner;
import org.apache.hadoop.hbase.regionserver.querymatcher.DeleteTracker.DeleteResult;
import org.apache.hadoop.hbase.regionserver.querymatcher.ScanDeleteTracker;
import org.jspecify.annotations.Nullable;

/** Merges one family's files, and gives each column's newest cell that a server would show. */
final class FamilyCells implements Closeable {
  private static final CellComparator ORDER = CellComparator.getInstance();

  private final StoreFiles store;
  private final long now = System.currentTimeMillis();
  private final List<HStoreFile> files = new ArrayList<>();
  private final List<StoreFileScanner> scanners = new ArrayList<>();
  private final ScanDeleteTracker deletes = new ScanDeleteTracker(ORDER);
  private @Nullable KeyValueScanner merged;
  private CellCursor current = new CellCursor();
  private CellCursor taken = new CellCursor();

  FamilyCells(StoreFiles store) {
    this.store = store;
  }

  /** Reading at random suits single rows; ranges are streamed. */
  void open(Configuration conf, boolean atRandom) throws IOException {
    for (String link : store.links) {
      files.add(store.open(conf, link));
    }
    // Ranks the files by age, which decides between cells of the same timestamp.
    scanners.addAll(
        StoreFileScanner.getScannersForStoreFiles(
            files, false, atRandom, false, false, Long.MAX_VALUE));
  }

  @Nullable Cell peek() {
    return merged == null ? null : merged.peek();
  }

  /** Moves forward to the first row at or after a key. */
  void skipTo(byte[] row) throws IOException {
    Cell target = PrivateCellUtil.createFirstOnRow(row);
    if (merged == null) {
      for (StoreFileScanner scanner : scanners) {
        scanner.seek(target);
      }
      merged = scanners.size() == 1 ? scanners.get(0) : new KeyValueHeap(scanners, ORDER);
    } else if (merged.peek() != null && ORDER.compareRows(merged.peek(), target) < 0) {
      merged.reseek(target);
    }
  }

  /** Moves past the row of the given cell, and adds its visible cells to the list. */
  void takeRow(CellCursor row, List<Cell> into) throws IOException {
    KeyValueScanner cells = merged;
    if (cells == null) {
      return;
    }
    boolean anyTaken = false;
    boolean anyDeletes = false;
    for (Cell next; (next = cells.peek()) != null; cells.next()) {
      KeyValue cell = current.moveTo(next);
      if (!current.sameRow(row)) {
        break;
      } else if (hasExpired(cell)) {
        continue;
      }
      if (!current.isPut()) {
        deletes.add(cell);
        anyDeletes = true;
      } else if (!(anyTaken && current.sameQualifier(taken))
          && (!anyDeletes || deletes.isDeleted(cell) == DeleteResult.NOT_DELETED)) {
        into.add(cell);
        anyTaken = true;
        CellCursor free = taken;
        taken = current;
        current = free;
      }
    }
    if (anyDeletes) {
      deletes.reset();
    }
  }

  private boolean hasExpired(Cell cell) {
    if (store.oldest != Long.MIN_VALUE && cell.getTimestamp() < store.oldest) {
      return true;
    } else if (cell.getTagsLength() == 0) {
      return false;
    }
    Optional<Tag> ttl = PrivateCellUtil.getTag(cell, TagType.TTL_TAG_TYPE);
    return ttl.isPresent() && cell.getTimestamp() + Tag.getValueAsLong(ttl.get()) < now;
  }

  @Override
  public void close() throws IOException {
    scanners.forEach(StoreFileScanner::close);
    for (HStoreFile file : files) {
      file.closeStoreFile(false);
    }
  }
}
