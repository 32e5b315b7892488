package io.hivebase.load.engine;

import io.hivebase.load.LoadOptions;
import io.hivebase.load.Workers;
import io.hivebase.load.hfile.RangeWriter;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.sort.KeyRanges;
import io.hivebase.load.sort.RowList;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;

/** Sorts a load in this process's memory. */
public final class LocalEngine {
  private final Connection hbase;
  private final LoadPlan plan;
  private final LoadOptions options;
  private final Staging staging;
  private final Sizing sizing;
  private final Path folder;

  public LocalEngine(Connection hbase, LoadPlan plan, Staging staging, Sizing sizing) {
    this.hbase = hbase;
    this.plan = plan;
    this.staging = staging;
    this.sizing = sizing;
    options = plan.options();
    folder = staging.work("local");
  }

  /** Whether the source is worth a try. Its packed rows may still turn out too large. */
  public boolean mayFit(RowSource source) {
    return source.bytes() <= options.memory();
  }

  /** Stages the load's HFiles, or returns null if its rows do not fit the memory. */
  public @Nullable Report run(RowSource source, Results results) throws IOException {
    List<Intake> intakes;
    try {
      intakes = read(source);
    } catch (Overflow e) {
      return null;
    }

    for (Intake intake : intakes) {
      results.add(folder, intake.finish());
    }
    for (Report range : write(intakes)) {
      results.add(folder, range);
    }
    return results.finish(options);
  }

  private List<Intake> read(RowSource source) throws IOException {
    Workers workers = new Workers(source.parts());
    AtomicLong rejects = new AtomicLong();
    AtomicLong memory = new AtomicLong();
    List<Intake> intakes = new ArrayList<>();
    for (int i = 0; i < Math.min(options.threads(), source.parts()); i++) {
      AtomicLong counted = new AtomicLong();
      Intake.Watcher watcher =
          intake -> {
            workers.stopIfPointless(intake.part());
            long now = intake.buffer().memory();
            if (memory.addAndGet(now - counted.getAndSet(now)) > options.memory()) {
              throw new Overflow();
            }
          };
      intakes.add(new Intake(plan, staging.fs(), folder, rejects, watcher));
    }
    AtomicInteger done = new AtomicInteger();
    workers.run(
        options.threads(),
        (part, worker) -> {
          intakes.get(worker).read(source, part);
          options.progress().report("reading", done.incrementAndGet() / (double) source.parts());
        });
    return intakes;
  }

  private Report[] write(List<Intake> intakes) throws IOException {
    List<byte[]> sample = new ArrayList<>();
    long bytes = 0;
    for (Intake intake : intakes) {
      sample.addAll(intake.buffer().sample());
      bytes += intake.buffer().bytes();
    }
    KeyRanges ranges = sizing.ranges(sample, bytes);
    RowList[][] shares = new RowList[intakes.size()][];
    new Workers(shares.length)
        .run(options.threads(), (i, worker) -> shares[i] = intakes.get(i).buffer().split(ranges));

    Report[] reports = new Report[ranges.count()];
    AtomicInteger done = new AtomicInteger();
    options.progress().report("writing", 0);
    new Workers(reports.length)
        .run(
            options.threads(),
            (range, worker) -> {
              reports[range] = writeRange(shares, range);
              options
                  .progress()
                  .report("writing", done.incrementAndGet() / (double) reports.length);
            });
    return reports;
  }

  private Report writeRange(RowList[][] shares, int range) throws IOException {
    List<RowList> lists = new ArrayList<>();
    for (RowList[] share : shares) {
      lists.add(share[range]);
    }
    try (RangeWriter writer =
        new RangeWriter(hbase.getConfiguration(), staging.fs(), folder, plan, () -> hbase)) {
      RowList.join(lists).sortInto(writer);
      return writer.finish();
    }
  }

  private static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
