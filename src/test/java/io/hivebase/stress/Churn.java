package io.hivebase.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.regionserver.HRegionServer;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** Gives a sandbox a second region server, and keeps the regions of some tables in turmoil. */
final class Churn implements AutoCloseable {
  enum Event {
    SPLIT,
    MERGE,
    MOVE,
    FLUSH,
    COMPACT,
    CRASH
  }

  private static final int MOST_REGIONS = 8;

  private final Map<Event, Integer> done = new EnumMap<>(Event.class);
  private final Random random = new Random(3);
  private final Configuration settings;
  private final Admin admin;
  private final List<TableName> tables;
  private final Supplier<String> keys;
  private final boolean wasBalancing;
  private HRegionServer second;
  private int steps;

  Churn(TestSandbox sandbox, List<TableName> tables, Supplier<String> keys) throws Exception {
    this.tables = tables;
    this.keys = keys;
    admin = sandbox.hbase().getAdmin();
    // Or the tables of other tests would move too.
    wasBalancing = admin.balancerSwitch(false, true);
    settings = sandbox.configuration();
    FileSystem.getLocal(settings);
    settings.set("fs.file.impl", RawLocalFileSystem.class.getName());
    settings.setBoolean("fs.file.impl.disable.cache", true);
    settings.setBoolean("hbase.shutdown.hook", false);
    // When this time has passed, an aborted server halts its JVM.
    settings.setLong("hbase.regionserver.abort.timeout", Integer.MAX_VALUE);
    // Compacted files go at once, also from under a reader of files.
    settings.setInt("hbase.hfile.compaction.discharger.interval", 300);
    // Lets one JVM start a second region server.
    DefaultMetricsSystem.setMiniClusterMode(true);
    second = start();
  }

  private HRegionServer start() throws Exception {
    HRegionServer server =
        new HRegionServer(new Configuration(settings)) {
          // If a region moves there and back and then splits, each server refers HBase's client
          // to the other for this long: by default two minutes, which outlasts a scan's retries.
          @Override
          public int movedRegionCacheExpiredTime() {
            return 1;
          }
        };
    server.start();
    while (!server.isOnline() || !admin.getRegionServers().contains(server.getServerName())) {
      assertThat(server.isAlive()).as("the second region server runs").isTrue();
      Thread.sleep(50);
    }
    return server;
  }

  /** One event, on a region at random. */
  synchronized void step() throws Exception {
    Event[] cycle = {Event.SPLIT, Event.MOVE, Event.FLUSH, Event.COMPACT, Event.MOVE, Event.FLUSH};
    TableName table = tables.get(random.nextInt(tables.size()));
    List<RegionInfo> regions = admin.getRegions(table);
    Event event = cycle[steps++ % cycle.length];
    if (event == Event.SPLIT && regions.size() >= MOST_REGIONS) {
      event = Event.MERGE;
    }
    try {
      cause(event, regions);
      done.merge(event, 1, Integer::sum);
    } catch (IOException | IllegalArgumentException e) {
      // HBase declines, as for a region that is busy or still has its parent's files.
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The next event does not wait for this one.
  private void cause(Event event, List<RegionInfo> regions) throws IOException {
    byte[] key = Bytes.toBytes(keys.get());
    RegionInfo region = regions.stream().filter(r -> r.containsRow(key)).findAny().orElse(null);
    if (region == null || regions.size() < 2) {
      throw new IOException("A split or merge is under way.");
    }
    switch (event) {
      case SPLIT -> admin.splitRegionAsync(region.getRegionName(), key);
      case MERGE -> {
        int left = Math.min(regions.indexOf(region), regions.size() - 2);
        byte[][] pair = {regions.get(left).getRegionName(), regions.get(left + 1).getRegionName()};
        admin.mergeRegionsAsync(pair, false);
      }
      case MOVE -> admin.move(region.getEncodedNameAsBytes(), otherServer(region));
      case FLUSH -> {
        for (RegionInfo each : regions) {
          admin.flushRegion(each.getRegionName());
        }
      }
      default -> admin.majorCompactRegion(region.getRegionName());
    }
  }

  private ServerName otherServer(RegionInfo region) throws IOException {
    boolean onSecond = second.getRegion(region.getEncodedName()) != null;
    return admin.getRegionServers().stream()
        .filter(server -> server.equals(second.getServerName()) != onSecond)
        .findAny()
        .orElseThrow();
  }

  /** Ends the second server without a flush while it serves the first table, and starts another. */
  synchronized void crash() throws Exception {
    while (second.getRegions(tables.get(0)).isEmpty()) {
      step();
    }
    second.abort("The test stops this server.");
    second.join();
    second = start();
    done.merge(Event.CRASH, 1, Integer::sum);
  }

  /** How often HBase accepted each event. */
  synchronized Map<Event, Integer> done() {
    return new EnumMap<>(done);
  }

  @Override
  public void close() throws IOException {
    second.stop("The test has ended.");
    try (Admin closing = admin) {
      second.join();
      closing.balancerSwitch(wasBalancing, true);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
