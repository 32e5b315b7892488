package io.hivebase.load.commit;

import io.hivebase.hbase.StoreDirectories;
import io.hivebase.load.Workers;
import io.hivebase.load.hfile.CellFeed;
import io.hivebase.load.hfile.ChunkReader;
import io.hivebase.load.hfile.ChunkWriter;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.client.ClusterConnection;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.RegionReplicaUtil;
import org.apache.hadoop.hbase.client.SecureBulkLoadClient;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.hbase.security.UserProvider;
import org.apache.hadoop.hbase.security.token.FsDelegationToken;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Pair;

/**
 * Hands staged HFiles to their regions. Unlike HBase's tool it keeps a file that a split made it
 * cut until all the pieces are in, so a rerun always finds what is missing.
 */
final class HFileRoute implements AutoCloseable {
  private static final int THREADS = 8;

  private final TargetTable target;
  private final LoadPlan plan;
  private final Staging staging;
  private final Journal journal;
  private final Table table;
  private final SecureBulkLoadClient client;
  private final FsDelegationToken fsToken;
  private String handover = "";
  private volatile String trouble = "its regions are not all on line";

  HFileRoute(TargetTable target, LoadPlan plan, Staging staging, Journal journal)
      throws IOException {
    this.target = target;
    this.plan = plan;
    this.staging = staging;
    this.journal = journal;
    table = target.connection().getTable(target.name());
    client = new SecureBulkLoadClient(target.conf(), table);
    fsToken = new FsDelegationToken(UserProvider.instantiate(target.conf()), "renewer");
  }

  void deliver(Path folder, List<Chunk> chunks) throws IOException {
    fsToken.acquireDelegationToken(staging.fs());
    if (!staging.isLocal()) {
      handover = client.prepareBulkLoad(target.connection());
      journal.addHandover(handover);
    }
    deliverAll(folder, chunks);
    // Only now: this deletes any file that a failure left on its way.
    for (String used : journal.handovers()) {
      client.cleanupBulkLoad(target.connection(), used);
    }
  }

  private void deliverAll(Path folder, List<Chunk> chunks) throws IOException {
    List<Chunk> remaining = chunks;
    for (int attempt = 0; !remaining.isEmpty(); attempt++) {
      if (attempt == Retries.ATTEMPTS) {
        throw new IOException("HBase did not take the HFiles: " + trouble);
      }
      Retries.pause(attempt);
      tryOnce(folder, remaining);
      remaining = journal.remaining(folder, remaining);
    }
  }

  private void tryOnce(Path folder, List<Chunk> chunks) throws IOException {
    NavigableMap<byte[], HRegionLocation> regions = regions();
    Map<byte[], List<Chunk>> fitting = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    List<Chunk> toRewrite = new ArrayList<>();
    for (Chunk chunk : chunks) {
      Map.Entry<byte[], HRegionLocation> region = regions.floorEntry(chunk.firstRow());
      if (region == null) {
        continue;
      }
      if (Bytes.equals(region.getKey(), regions.floorKey(chunk.lastRow()))
          && !hasNameConflict(region.getValue(), chunk)) {
        fitting.computeIfAbsent(region.getKey(), key -> new ArrayList<>()).add(chunk);
      } else {
        toRewrite.add(chunk);
      }
    }
    List<Map.Entry<byte[], List<Chunk>>> groups = new ArrayList<>(fitting.entrySet());
    new Workers(groups.size())
        .run(
            THREADS,
            (i, worker) ->
                load(
                    Objects.requireNonNull(regions.get(groups.get(i).getKey())),
                    folder,
                    groups.get(i).getValue()));
    for (Chunk chunk : toRewrite) {
      Path pieces = staging.work("pieces-" + UUID.randomUUID());
      deliverAll(pieces, cut(folder, chunk, pieces, new ArrayList<>(regions.keySet())));
      journal.markDone(chunk);
    }
  }

  /**
   * Returns whether an earlier attempt left a file of the chunk in the region. Loading that name
   * again would fail, or overwrite a file that the region may be serving.
   */
  private boolean hasNameConflict(HRegionLocation region, Chunk chunk) throws IOException {
    StoreDirectories stores = new StoreDirectories(target.conf(), target.descriptor());
    for (Chunk.File file : chunk.files()) {
      if (stores.containsFile(region.getRegion(), file.family(), chunk.name())) {
        return true;
      }
    }
    return false;
  }

  private NavigableMap<byte[], HRegionLocation> regions() throws IOException {
    NavigableMap<byte[], HRegionLocation> regions = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    try (RegionLocator locator = target.connection().getRegionLocator(target.name())) {
      for (HRegionLocation region : locator.getAllRegionLocations()) {
        if (region != null && RegionReplicaUtil.isDefaultReplica(region.getRegion())) {
          regions.put(region.getRegion().getStartKey(), region);
        }
      }
    }
    return regions;
  }

  /** A region takes all its files at once, or refuses them all if it has split or moved. */
  private void load(HRegionLocation region, Path folder, List<Chunk> chunks) throws IOException {
    if (region.getServerName() == null) {
      return;
    }
    List<Pair<byte[], String>> files = new ArrayList<>();
    for (Chunk chunk : chunks) {
      for (Chunk.File file : chunk.files()) {
        files.add(new Pair<>(file.family(), chunk.path(folder, file).toString()));
      }
    }
    try {
      // A server copies local files into the handover folder, unless they are in it already.
      if (!client.secureBulkLoadHFiles(
          ((ClusterConnection) target.connection()).getClient(region.getServerName()),
          files,
          region.getRegion().getRegionName(),
          true,
          fsToken.getUserToken(),
          staging.isLocal() ? folder.toString() : handover)) {
        trouble =
            "region server "
                + region.getServerName()
                + " refused them, and its log says why."
                + " It must be able to reach "
                + staging
                + " as your user";
        return;
      }
    } catch (AccessDeniedException e) {
      throw e;
    } catch (IOException e) {
      trouble = String.valueOf(e.getMessage()).split("\n")[0];
      return;
    }
    for (Chunk chunk : chunks) {
      journal.markDone(chunk);
    }
  }

  private List<Chunk> cut(Path folder, Chunk chunk, Path pieces, List<byte[]> regionStarts)
      throws IOException {
    try (ChunkReader in =
            new ChunkReader(target.conf(), plan.table(), staging.fs(), folder, chunk);
        ChunkWriter out =
            new ChunkWriter(target.conf(), staging.fs(), pieces, plan, regionStarts)) {
      CellFeed feed = new CellFeed(plan.layout(), out);
      for (Cell cell = in.next(); cell != null; cell = in.next()) {
        feed.add(cell);
      }
      return out.finish();
    }
  }

  @Override
  public void close() throws IOException {
    fsToken.releaseDelegationToken();
    table.close();
  }
}
