package io.hivebase.handler.read;

import io.hivebase.handler.HBaseAccess;
import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.range.EvenCuts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.RegionMetrics;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.Size;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.mapred.JobConf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shares a live table's key ranges out among readers. */
final class LiveSplits {
  private static final Logger LOG = LoggerFactory.getLogger(LiveSplits.class);

  /** With this many regions to read there is work for every task, so none is cut further. */
  private static final int ENOUGH_REGIONS = 200;

  private static final int SAMPLE_KEYS = 200;
  private static final long MEGABYTE = 1 << 20;

  private final Connection connection;
  private final TableName table;
  private final TableRead read;
  private final Map<ServerName, Map<String, Long>> sizes = new HashMap<>();

  private LiveSplits(Connection connection, TableRead read) {
    this.connection = connection;
    table = read.table();
    this.read = read;
  }

  /**
   * HiveServer2 reads splits one by one. Given one split, it connects once and reads in parallel.
   */
  static List<RowSplit> forFetch(TableRead read) {
    return Collections.singletonList(RowSplit.ofTable(read.path(), read.keys()));
  }

  static List<RowSplit> forTasks(JobConf job, TableRead read, int tasks) throws IOException {
    ByteRanges keys = read.keys();
    try (Connection connection = HBaseAccess.connect(job, read.table())) {
      LiveSplits planner = new LiveSplits(connection, read);
      List<RegionKeys> regions = RegionKeys.of(connection, read.table(), keys);
      long total = regions.stream().mapToLong(planner::size).sum();
      SplitSize size = new SplitSize(job, total, tasks);
      boolean files =
          (total > MEGABYTE || FileAccess.route(read) == FileAccess.Route.FILES)
              && FileAccess.isAllowed(connection, read);
      List<RowSplit> splits = new ArrayList<>();
      for (RegionKeys region : regions) {
        ServerName server = region.location().getServerName();
        String[] hosts = server == null ? new String[0] : new String[] {server.getHostname()};
        long bytes = planner.size(region);
        int parts = regions.size() < ENOUGH_REGIONS ? size.parts(bytes) : 1;
        List<byte[]> cuts = planner.cuts(region.location().getRegion(), parts);
        for (ByteRanges part : region.keys().cutAt(cuts)) {
          splits.add(RowSplit.ofRegion(read.path(), part, bytes / parts, hosts, files));
        }
      }
      // Without any split, Hive may skip the operators that give count(*) its 0.
      return splits.isEmpty() ? forFetch(read) : splits;
    }
  }

  /** The region's bytes, to the megabyte. Sizes only balance the work, so 0 will do for unknown. */
  private long size(RegionKeys region) {
    HRegionLocation location = region.location();
    ServerName server = location.getServerName();
    return server == null || region.keys().isPoints()
        ? 0
        : sizes
            .computeIfAbsent(server, this::sizesOn)
            .getOrDefault(location.getRegion().getRegionNameAsString(), 0L);
  }

  private Map<String, Long> sizesOn(ServerName server) {
    Map<String, Long> bytes = new HashMap<>();
    try (Admin admin = connection.getAdmin()) {
      for (RegionMetrics region : admin.getRegionMetrics(server, table)) {
        double stored = region.getStoreFileSize().get(Size.Unit.BYTE);
        double inMemory = region.getMemStoreSize().get(Size.Unit.BYTE);
        bytes.put(region.getNameAsString(), (long) (stored + inMemory));
      }
    } catch (IOException e) {
      LOG.warn("{} did not tell the sizes of the regions of {}", server, table, e);
    }
    return bytes;
  }

  private List<byte[]> cuts(RegionInfo region, int parts) throws IOException {
    if (parts == 1) {
      return Collections.emptyList();
    }
    byte[] start = region.getStartKey();
    byte[] end = region.getEndKey();
    List<byte[]> sample =
        keys(new Scan().withStartRow(start).withStopRow(end).setLimit(SAMPLE_KEYS));
    if (sample.size() < SAMPLE_KEYS) {
      return Collections.emptyList();
    }
    Scan backwards = new Scan().setReversed(true).withStartRow(end, end.length == 0);
    sample.addAll(keys(backwards.withStopRow(start, true).setLimit(1)));
    return EvenCuts.of(sample, parts);
  }

  private List<byte[]> keys(Scan scan) throws IOException {
    try (Table open = connection.getTable(table)) {
      return KeyProbe.keys(open, read, scan);
    }
  }
}
