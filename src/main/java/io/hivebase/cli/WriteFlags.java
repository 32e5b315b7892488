package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.load.Engine;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.OnDuplicate;
import io.hivebase.load.WriteMode;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code load} that say what becomes of the rows. */
final class WriteFlags {
  @Option(
      names = "--on-duplicate",
      paramLabel = "fail|first|last",
      description = "For different rows with one key. Default: fail.")
  OnDuplicate onDuplicate = OnDuplicate.FAIL;

  @Option(
      names = "--max-rejects",
      paramLabel = "N",
      description = "Set up to N bad records aside. Default: the first fails the load.")
  long maxRejects;

  @Option(
      names = "--rejects",
      paramLabel = "PATH",
      description = "The CSV file for them. Default: rejects-TIME.csv in the working folder.")
  @Nullable String rejects;

  @Option(
      names = "--replace",
      description =
          "Leave exactly the new rows in the mapped columns. The input must have them all.")
  boolean replace;

  @Option(names = "--no-snapshot", description = "Replace without taking a snapshot first.")
  boolean noSnapshot;

  @Option(names = "--dry-run", description = "Check everything, and leave the table alone.")
  boolean dryRun;

  @Option(
      names = "--prepare",
      paramLabel = "DIR",
      description = "Only write the HFiles, into DIR. 'hivebase commit DIR' loads them.")
  @Nullable String prepare;

  @Option(names = "--staging", paramLabel = "DIR", description = "Where the load keeps its files.")
  @Nullable String staging;

  @Option(
      names = "--engine",
      paramLabel = "auto|local|mapreduce",
      description = "Where to sort. Default: in this process, if the rows fit its memory.")
  Engine engine = Engine.AUTO;

  @Option(
      names = "--write",
      paramLabel = "auto|hfiles|puts",
      description = "Default: HFiles, unless they would be wrong or slower for this load.")
  WriteMode write = WriteMode.AUTO;

  LoadOptions toOptions() {
    if (maxRejects < 0) {
      throw new HivebaseException("--max-rejects cannot be negative.");
    }
    if (dryRun && prepare != null) {
      throw new HivebaseException("--dry-run writes nothing, so it cannot go with --prepare.");
    }
    if (noSnapshot && !replace) {
      throw new HivebaseException("--no-snapshot goes with --replace.");
    }
    return new LoadOptions()
        .onDuplicate(onDuplicate)
        .maxRejects(maxRejects)
        .replace(replace)
        .snapshot(!noSnapshot)
        .dryRun(dryRun)
        .prepare(prepare == null ? null : folder(prepare))
        .staging(staging == null ? null : folder(staging))
        .engine(engine)
        .write(write);
  }

  static Path folder(String name) {
    try {
      return new Path(name);
    } catch (IllegalArgumentException e) {
      throw new HivebaseException("Hadoop cannot use \"" + name + "\" as a folder's name.", e);
    }
  }
}
