package io.hivebase.load.commit;

import io.hivebase.HivebaseException;
import io.hivebase.hbase.MasterOperations;
import io.hivebase.load.LoadOptions;
import io.hivebase.mapping.Printable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.apache.hadoop.hbase.snapshot.HBaseSnapshotException;
import org.jspecify.annotations.Nullable;

/**
 * The checks, the snapshot and the record of a replace. The table's descriptor holds the time of
 * the last replace that was completed, so a snapshot of a later time is that of an unfinished one.
 */
final class Replace {

  private final TargetTable table;
  private final LoadOptions options;
  private final ColumnSet columns;

  Replace(TargetTable table, LoadOptions options) {
    this.table = table;
    this.options = options;
    columns = ColumnSet.of(table.layout());
  }

  void check() throws IOException {
    table.require(Action.READ, "replace the rows of", "Ask for them, or load without replacing.");
    if (options.snapshot()) {
      table.require(
          Action.ADMIN,
          "take the snapshot that comes before replacing",
          "To replace without a way back, give --no-snapshot, or for INSERT OVERWRITE set the table"
              + " property hivebase.snapshot=false.");
    }
    long last = History.getLastReplace(table.descriptor(), columns);
    if (last > options.timestamp()) {
      throw new HivebaseException(
          "Cannot replace "
              + table.name()
              + " with the rows of "
              + Instant.ofEpochMilli(options.timestamp())
              + ": a later replace, of "
              + Instant.ofEpochMilli(last)
              + ", is already committed. Load again to replace that one.");
    }
    Cell future = table.firstMappedCell(table.horizon(), Long.MAX_VALUE);
    if (future != null) {
      throw new HivebaseException(
          "Cannot replace "
              + table.name()
              + ": row "
              + Printable.quote(future.getRowArray(), future.getRowOffset(), future.getRowLength())
              + " has a cell dated "
              + Instant.ofEpochMilli(future.getTimestamp())
              + ", which would outlast the replace. Truncate the table in HBase, and load again.");
    }
  }

  /** Takes the snapshot, unless an unfinished replace left one, and returns its name. */
  @Nullable String begin() throws IOException {
    if (!options.snapshot()) {
      return null;
    }
    try (Admin admin = table.connection().getAdmin()) {
      for (int attempt = 1; ; attempt++) {
        try {
          return snapshot(admin);
        } catch (HBaseSnapshotException e) {
          // A region that moves fails a snapshot, and so does another snapshot of the table.
          if (attempt == Retries.ATTEMPTS) {
            throw e;
          }
          Retries.pause(attempt);
        }
      }
    }
  }

  private String snapshot(Admin admin) throws IOException {
    NavigableMap<Long, String> snapshots = Snapshots.of(admin, table.name());
    String own = snapshots.get(options.timestamp());
    if (own != null) {
      return own;
    }
    TableDescriptor descriptor = History.current(table);
    long last = History.COMPLETED_REPLACE.getLatestTimestamp(descriptor, any -> true);
    long lastShared = History.COMPLETED_REPLACE.getLatestTimestamp(descriptor, columns::intersects);
    // A rerun after the record was written finds only its own snapshot, which may be older.
    Map.Entry<Long, String> kept =
        lastShared >= options.timestamp()
            ? snapshots.floorEntry(lastShared)
            : snapshots.higherEntry(last);
    if (kept != null) {
      return kept.getValue();
    }
    String name = Snapshots.name(table.name(), options.timestamp());
    MasterOperations.takeSnapshot(admin, name, table.name());
    return name;
  }

  /**
   * Records that the new cells are in, and returns the sweeps that must follow: its own, and that
   * of each later replace within the columns that the two share, which may have missed these cells.
   */
  List<Sweep.Search> recordDelivery() throws IOException {
    List<Sweep.Search> sweeps = new ArrayList<>();
    sweeps.add(Sweep.olderThan(table.layout(), cell -> true, options.timestamp()));
    if (History.isOpenTo(table)) {
      TableDescriptor descriptor =
          History.DELIVERED_REPLACE.record(table, columns, options.timestamp());
      // Either record of a replace may have been lost to a concurrent descriptor change.
      for (History state : EnumSet.of(History.DELIVERED_REPLACE, History.COMPLETED_REPLACE)) {
        for (ColumnSet other : state.getColumnSets(descriptor)) {
          long timestamp = state.getTimestamp(descriptor, other);
          if (timestamp > options.timestamp() && other.intersects(columns)) {
            sweeps.add(Sweep.olderThan(table.layout(), other::containsCell, timestamp));
          }
        }
      }
    }
    return sweeps;
  }

  /** Records the replace as completed, and deletes the snapshots of those before it. */
  void finish(@Nullable String snapshot) throws IOException {
    if (!History.isOpenTo(table)) {
      return;
    }
    History.COMPLETED_REPLACE.record(table, columns, options.timestamp());
    try (Admin admin = table.connection().getAdmin()) {
      for (String old : Snapshots.of(admin, table.name()).headMap(options.timestamp()).values()) {
        if (!old.equals(snapshot)) {
          Snapshots.delete(admin, old);
        }
      }
    }
  }
}
