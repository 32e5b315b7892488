package io.hivebase.load.commit;

import io.hivebase.load.hfile.CellFeed;
import io.hivebase.load.hfile.MappedCells;
import io.hivebase.load.row.RowLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.BinaryComparator;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.QualifierFilter;

/**
 * Finds the entries that overlapping loads have left in maps that share their family. A load can
 * delete only the entries that it saw, so it also leaves a {@link MappedCells#stamp}, and whichever
 * load commits last removes the entries that are older than a stamp.
 */
final class MapSweep implements Sweep.Search {
  private static final int BATCH_ROWS = 500;

  private final RowLayout layout;
  private final long time;

  /** For the stamps of this time and later. */
  MapSweep(RowLayout layout, long time) {
    this.layout = layout;
    this.time = time;
  }

  @Override
  public Scan scan() throws IOException {
    // A raw scan cannot name columns.
    Scan scan = new Scan().setRaw(true).readAllVersions().setCacheBlocks(false);
    FilterList stamps = new FilterList(FilterList.Operator.MUST_PASS_ONE);
    for (int slot : layout.sharingMaps()) {
      scan.addFamily(layout.column(slot).family());
      byte[] name = MappedCells.stampName(layout.column(slot));
      stamps.addFilter(new QualifierFilter(CompareOperator.EQUAL, new BinaryComparator(name)));
    }
    return scan.setFilter(stamps).setTimeRange(time, Long.MAX_VALUE);
  }

  @Override
  public void mark(Table table, ResultScanner rows, CellFeed out) throws IOException {
    for (Result[] batch = rows.next(BATCH_ROWS); batch.length > 0; batch = rows.next(BATCH_ROWS)) {
      List<Get> gets = new ArrayList<>();
      for (Result stamps : batch) {
        gets.add(MappedCells.get(layout, stamps.getRow()));
      }
      Result[] found = table.get(gets);
      for (int i = 0; i < batch.length; i++) {
        while (found[i].advance()) {
          Cell cell = found[i].current();
          long cleared = clearedAt(batch[i], cell);
          if (cell.getTimestamp() < cleared) {
            out.add(MappedCells.marker(cell, cleared - 1));
          }
        }
      }
    }
  }

  /** The time of the last stamp of a map that holds the cell, or -1. */
  private long clearedAt(Result stamps, Cell cell) {
    long cleared = -1;
    for (int slot : layout.sharingMaps()) {
      if (MappedCells.isEntry(layout, slot, cell)) {
        Cell stamp =
            stamps.getColumnLatestCell(
                CellUtil.cloneFamily(cell), MappedCells.stampName(layout.column(slot)));
        cleared = Math.max(cleared, stamp == null ? -1 : stamp.getTimestamp());
      }
    }
    return cleared;
  }
}
