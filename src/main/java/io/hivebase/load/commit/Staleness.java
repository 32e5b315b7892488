package io.hivebase.load.commit;

import io.hivebase.HivebaseException;
import io.hivebase.load.Workers;
import io.hivebase.load.hfile.ChunkReader;
import io.hivebase.load.hfile.MappedCells;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Staging;
import io.hivebase.mapping.Printable;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.ClusterMetrics;
import org.apache.hadoop.hbase.RegionMetrics;
import org.apache.hadoop.hbase.ServerMetrics;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Holds a prepared load against what its rows have got since. A major compaction forgets delete
 * markers, so the load's old cells could bring back what was deleted or set to NULL meanwhile.
 */
final class Staleness {
  private final TargetTable target;
  private final LoadPlan plan;
  private final Staging staging;
  private final long time;

  Staleness(TargetTable target, LoadPlan plan, Staging staging) {
    this.target = target;
    this.plan = plan;
    this.staging = staging;
    time = plan.options().timestamp();
  }

  /** For a folder whose own commit has not begun. */
  void check(List<Chunk> chunks) throws IOException {
    if (target.may(Action.READ)) {
      long until = Math.max(time, lastMajorCompaction()) + 1;
      new Workers(chunks.size())
          .run(plan.options().threads(), (i, worker) -> check(chunks.get(i), until));
    }
  }

  private long lastMajorCompaction() throws IOException {
    long last = 0;
    try (Admin admin = target.connection().getAdmin()) {
      ClusterMetrics cluster =
          admin.getClusterMetrics(EnumSet.of(ClusterMetrics.Option.LIVE_SERVERS));
      for (ServerMetrics server : cluster.getLiveServerMetrics().values()) {
        for (RegionMetrics region : server.getRegionMetrics().values()) {
          if (RegionInfo.getTable(region.getRegionName()).equals(target.name())) {
            last = Math.max(last, region.getLastMajorCompactionTimestamp());
          }
        }
      }
    }
    return last;
  }

  /** Walks the chunk beside the rows written from the load's time on. HBase skips older files. */
  private void check(Chunk chunk, long until) throws IOException {
    Scan scan = MappedCells.scan(plan.layout()).setTimeRange(time, until).setCaching(100);
    scan.withStartRow(chunk.firstRow()).withStopRow(chunk.lastRow(), true);
    try (Table table = target.connection().getTable(target.name());
        ResultScanner rows = table.getScanner(scan);
        ChunkReader files =
            new ChunkReader(target.conf(), plan.table(), staging.fs(), staging.root(), chunk)) {
      Cell staged = files.next();
      for (Result row = rows.next(); row != null && staged != null; row = rows.next()) {
        Result whole = null;
        for (; staged != null && compare(staged, row) <= 0; staged = files.next()) {
          if (compare(staged, row) == 0 && staged.getType() == Cell.Type.Put) {
            whole = whole != null ? whole : table.get(MappedCells.get(plan.layout(), row.getRow()));
            check(staged, row, whole);
          }
        }
      }
    }
  }

  private static int compare(Cell cell, Result row) {
    return CellComparator.getInstance().compareRows(cell, row.rawCells()[0]);
  }

  private void check(Cell staged, Result since, Result whole) {
    byte[] family = CellUtil.cloneFamily(staged);
    byte[] qualifier = CellUtil.cloneQualifier(staged);
    Cell there = since.getColumnLatestCell(family, qualifier);
    if (there != null && there.getTimestamp() == time && staged.getTimestamp() == time) {
      throw refusal(
          since,
          "holds this load's cells already, so a copy of the folder was committed, and a second"
              + " commit could bring back deleted rows");
    }
    if (!whole.containsColumn(family, qualifier) && isWrittenLater(since)) {
      throw refusal(
          since,
          "was written after this load began, and has been compacted since, so HBase no longer"
              + " knows whether that write set "
              + Bytes.toStringBinary(family)
              + ":"
              + Bytes.toStringBinary(qualifier)
              + " to NULL");
    }
  }

  private boolean isWrittenLater(Result since) {
    for (Cell cell : since.rawCells()) {
      if (cell.getTimestamp() > time && MappedCells.owner(plan.layout(), cell) != null) {
        return true;
      }
    }
    return false;
  }

  private HivebaseException refusal(Result row, String reason) {
    return new HivebaseException(
        "Cannot commit "
            + staging
            + ": row "
            + Printable.quote(row.getRow(), 0, row.getRow().length)
            + " of "
            + target.name()
            + " "
            + reason
            + ". Nothing was changed. Remove the folder, and load again if you need to.");
  }
}
