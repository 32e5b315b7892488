package io.hivebase.load.commit;

import io.hivebase.HivebaseException;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.Workers;
import io.hivebase.load.WriteMode;
import io.hivebase.load.hfile.HFileChecksums;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.jspecify.annotations.Nullable;

/** Takes a staged load into its table. After a failure it can be run again. */
public final class Commit {
  /** Up to this size a chunk is not worth a file of its own in the region. */
  private static final long SMALL_CHUNK_BYTES = 256 << 10;

  private final TargetTable table;
  private final LoadPlan plan;
  private final LoadOptions options;
  private final Staging staging;
  private final Report report;
  private final Journal journal;
  private final Overlaps overlaps;
  private @Nullable String snapshot;

  public Commit(TargetTable table, LoadPlan plan, Staging staging, Report report) {
    this.table = table;
    this.plan = plan;
    this.staging = staging;
    this.report = report;
    options = plan.options();
    journal = new Journal(table, staging);
    overlaps = new Overlaps(table, options, report.get(Report.Count.SKIPPED_DELETES) > 0);
  }

  /** Refuses what has gone wrong since the load began. It changes nothing. */
  public void check() throws IOException {
    table.check(options, true);
    boolean started = journal.hasStarted();
    overlaps.check(started);
    if (!started && report.expiry() <= System.currentTimeMillis()) {
      throw new HivebaseException(
          "Cells of this load passed their family's TTL at "
              + Instant.ofEpochMilli(report.expiry())
              + ", so HBase would drop them. Load again, or raise the TTL first.");
    }
  }

  /**
   * Refuses a prepared folder that the table has had already, or has outlived. It changes nothing.
   */
  public void checkNotStale() throws IOException {
    if (journal.hasStarted()) {
      return;
    }
    // With files gone, HBase's tool has begun on this very folder, and the commit goes on from
    // there.
    List<Chunk> remaining = journal.remaining(staging.root(), report.chunks());
    HFileChecksums.verifyChunks(staging, remaining);
    if (Chunk.bytes(remaining) == Chunk.bytes(report.chunks())) {
      new Staleness(table, plan, staging).check(remaining);
    }
  }

  public void run() throws IOException {
    options.progress().report("committing", 0);
    List<Chunk> remaining = journal.remaining(staging.root(), report.chunks());
    Replace replace = new Replace(table, options);
    if (options.replace()) {
      snapshot = replace.begin();
    }
    if (!journal.hasStarted()) {
      overlaps.announce();
      journal.start();
    }
    remaining = AlternateKeyWriter.deliver(table, plan, staging, journal, remaining);
    deliver(staging.root(), remaining, route());
    if (options.replace()) {
      options.progress().report("removing old rows", 0);
      // An earlier load that ends after the record sees it. One that ended before is swept now.
      for (Sweep.Search search : replace.recordDelivery()) {
        sweep(search);
      }
      replace.finish(snapshot);
    }
    if (plan.layout().sharingMaps().length > 0 && table.may(Action.READ)) {
      // Its own stamps are of the load's time; without any, that time's files need no look.
      boolean stamped = plan.looksUpRows();
      sweep(new MapSweep(plan.layout(), options.timestamp() + (stamped ? 0 : 1)));
    }
    overlaps.confirm();
  }

  private void sweep(Sweep.Search search) throws IOException {
    Path folder = staging.work("sweep-" + UUID.randomUUID());
    List<Chunk> markers = Sweep.stage(table, plan, report.chunks(), staging.fs(), folder, search);
    deliver(folder, markers, route(markers));
  }

  /** How the load's own cells go. */
  public WriteMode route() {
    return route(report.chunks());
  }

  private WriteMode route(List<Chunk> chunks) {
    if (options.write() != WriteMode.AUTO) {
      return options.write();
    }
    return Chunk.bytes(chunks) <= SMALL_CHUNK_BYTES * chunks.size()
            || table.obstacleToHFiles() != null
        ? WriteMode.PUTS
        : WriteMode.HFILES;
  }

  /** Why the commit may not use HFiles, unless the user asked for Puts anyway. */
  public @Nullable String reasonForPuts() {
    return options.write() == WriteMode.AUTO ? table.obstacleToHFiles() : null;
  }

  public @Nullable String snapshot() {
    return snapshot;
  }

  private void deliver(Path folder, List<Chunk> chunks, WriteMode mode) throws IOException {
    if (mode == WriteMode.HFILES) {
      try (HFileRoute route = new HFileRoute(table, plan, staging, journal)) {
        route.deliver(folder, chunks);
      }
      return;
    }
    new Workers(chunks.size())
        .run(
            options.threads(),
            (i, worker) -> {
              PutRoute.send(table, staging.fs(), folder, chunks.get(i));
              journal.markDone(chunks.get(i));
            });
  }
}
