package io.hivebase.load.commit;

import io.hivebase.load.Workers;
import io.hivebase.load.hfile.CellFeed;
import io.hivebase.load.hfile.ChunkWriter;
import io.hivebase.load.hfile.MappedCells;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.LoadPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** Stages delete markers for cells that a load has made obsolete. */
final class Sweep {
  /** What to look for in each stretch of rows. */
  interface Search {
    Scan scan() throws IOException;

    void mark(Table table, ResultScanner rows, CellFeed out) throws IOException;
  }

  private Sweep() {}

  /** Every mapped cell that passes {@code filter} and is older than a replace at {@code time}. */
  static Search olderThan(RowLayout layout, Predicate<Cell> filter, long time) {
    return new Search() {
      @Override
      public Scan scan() throws IOException {
        return MappedCells.scan(layout).setTimeRange(0, time).setAllowPartialResults(true);
      }

      @Override
      public void mark(Table table, ResultScanner rows, CellFeed out) throws IOException {
        for (Result row = rows.next(); row != null; row = rows.next()) {
          for (Cell cell : row.rawCells()) {
            if (MappedCells.owner(layout, cell) != null && filter.test(cell)) {
              out.add(MappedCells.marker(cell, time - 1));
            }
          }
        }
      }
    };
  }

  static List<Chunk> stage(
      TargetTable target,
      LoadPlan plan,
      List<Chunk> loaded,
      FileSystem fs,
      Path folder,
      Search search)
      throws IOException {
    List<byte[]> starts = target.regionStarts();
    List<byte[]> cuts = cuts(starts, loaded);
    List<Chunk> chunks = Collections.synchronizedList(new ArrayList<>());
    Workers.Task sweepStretch =
        (stretch, worker) -> {
          Scan scan = search.scan().withStartRow(cuts.get(stretch));
          if (stretch + 1 < cuts.size()) {
            scan.withStopRow(cuts.get(stretch + 1));
          }
          try (Table table = target.connection().getTable(target.name());
              ResultScanner rows = table.getScanner(scan);
              ChunkWriter out = new ChunkWriter(target.conf(), fs, folder, plan, starts)) {
            search.mark(table, rows, new CellFeed(plan.layout(), out));
            chunks.addAll(out.finish());
          }
        };
    new Workers(cuts.size()).run(plan.options().threads(), sweepStretch);
    return chunks;
  }

  /** Where regions begin, and between a load's chunks in one region, so that all threads work. */
  private static List<byte[]> cuts(List<byte[]> regionStarts, List<Chunk> loaded) {
    NavigableSet<byte[]> cuts = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    cuts.add(new byte[0]);
    cuts.addAll(regionStarts);
    for (int i = 1; i < loaded.size(); i++) {
      byte[] first = loaded.get(i).firstRow();
      if (Bytes.compareTo(cuts.floor(first), loaded.get(i - 1).lastRow()) <= 0) {
        cuts.add(first);
      }
    }
    return new ArrayList<>(cuts);
  }
}
