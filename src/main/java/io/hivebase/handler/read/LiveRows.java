package io.hivebase.handler.read;

import io.hivebase.HivebaseException;
import io.hivebase.handler.HBaseAccess;
import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.read.CellSelection.Method;
import io.hivebase.handler.read.FileAccess.Route;
import io.hivebase.hbase.HBaseVersions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** A live table's rows in key order. The next few regions are opened, and fetched, meanwhile. */
final class LiveRows implements RowSource {
  private static final int REGIONS_AT_ONCE = 4;

  /** A server gives fewer rows than this sooner than their files can be opened. */
  private static final int LONG_SCAN_ROWS = 2_000;

  private final Connection connection;
  private final TableName table;
  private final Scans scans;
  private final @Nullable FlushedRegions flushed;
  private final Iterator<ByteRanges> waiting;
  private final Reporter reporter;
  private final Deque<RowSource> running = new ArrayDeque<>();
  private long scanned;
  private long fromFiles;

  private LiveRows(Connection connection, TableRead read, RowSplit split, Reporter reporter)
      throws IOException {
    this.connection = connection;
    this.reporter = reporter;
    table = read.table();
    List<ByteRanges> pieces = new ArrayList<>();
    ByteRanges keys = split.ranges();
    if (split.kind() == RowSplit.Kind.TABLE && !keys.isEmpty() && !keys.span().isPoint()) {
      RegionKeys.of(connection, table, keys).forEach(region -> pieces.add(region.keys()));
    } else if (!keys.isEmpty()) {
      pieces.add(keys);
    }
    waiting = pieces.iterator();
    try (Table open = connection.getTable(table)) {
      // For a few rows, asking first would cost more than it saves.
      boolean few = keys.isPoints();
      Filter values = few ? null : ValueFilters.of(open, read);
      Method method =
          few ? Method.COLUMNS : FetchCosts.cheapest(open, pieces.get(0).span(), read.cells());
      scans = new Scans(read, values, method);
      // Rows that a server drops never cross the network.
      boolean files = !few && values == null && suitsFiles(open, read, split);
      flushed = files ? new FlushedRegions(connection, read) : null;
    } catch (NoSuchColumnFamilyException e) {
      throw missingFamily(e);
    }
  }

  private boolean suitsFiles(Table open, TableRead read, RowSplit split) throws IOException {
    Route route = FileAccess.route(read);
    return split.kind() != RowSplit.Kind.REGION
        && route != Route.SERVERS
        && (route == Route.FILES
            || KeyProbe.count(open, read, split.ranges(), LONG_SCAN_ROWS) == LONG_SCAN_ROWS)
        && (split.kind() == RowSplit.Kind.REGION_FILES || FileAccess.isAllowed(connection, read));
  }

  static LiveRows open(JobConf job, TableRead read, RowSplit split, Reporter reporter)
      throws IOException {
    Configuration conf = new Configuration(job);
    // The client starts a thread for each call until its pool is full, by default at 256.
    conf.setInt("hbase.hconnection.threads.max", REGIONS_AT_ONCE);
    Connection connection = HBaseAccess.connect(conf, read.table());
    try {
      return new LiveRows(connection, read, split, reporter);
    } catch (IOException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public @Nullable List<Cell> next() throws IOException {
    try {
      while (!running.isEmpty() || waiting.hasNext()) {
        while (running.size() < REGIONS_AT_ONCE && waiting.hasNext()) {
          running.add(start(waiting.next()));
        }
        List<Cell> row = running.getFirst().next();
        if (row != null) {
          return row;
        }
        closeFirst();
      }
      return null;
    } catch (NoSuchColumnFamilyException e) {
      throw missingFamily(e);
    } catch (LinkageError e) {
      if (flushed == null) {
        throw e;
      }
      // A fallback would hide a class path that makes every long scan slower.
      throw HBaseVersions.createLinkageException(
          "read the HFiles of " + table, e, "SET hivebase.read=servers");
    }
  }

  private RowSource start(ByteRanges keys) {
    FileRows files = flushed == null ? null : flushed.open(keys);
    return files == null ? scan(keys) : new FilesFirst(files, keys, this::scan);
  }

  private RowSource scan(ByteRanges keys) {
    return FetchAhead.start(connection, table, scans.of(keys), reporter);
  }

  private void closeFirst() throws IOException {
    RowSource region = running.removeFirst();
    region.close();
    scanned += region.rowsScanned();
    fromFiles += region.rowsFromFiles();
  }

  private HivebaseException missingFamily(NoSuchColumnFamilyException e) {
    return new HivebaseException(
        "The HBase table "
            + table
            + " has no family "
            + String.valueOf(e.getMessage()).replaceFirst("(?s).*?Column family (\\S+).*", "$1")
            + ". Add it in HBase, or correct hbase.columns.mapping.",
        e);
  }

  @Override
  public long rowsScanned() {
    return scanned;
  }

  @Override
  public long rowsFromFiles() {
    return fromFiles;
  }

  @Override
  public void close() throws IOException {
    try {
      if (!running.isEmpty()) {
        closeFirst();
      }
    } finally {
      if (running.isEmpty()) {
        connection.close();
      } else {
        close();
      }
    }
  }
}
