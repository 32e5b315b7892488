package io.hivebase.load.engine;

import io.hivebase.HivebaseException;
import io.hivebase.load.row.RowFailure;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.sort.KeyRanges;
import io.hivebase.load.stage.Fields;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.NoRoom;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.jspecify.annotations.Nullable;

/**
 * What the client and the tasks of a job tell each other through the staging folder. Each attempt
 * writes into a folder of its own and names it in its task's one report, so a retried or
 * speculative attempt adds nothing twice.
 */
final class JobFiles {
  /** An attempt's work. */
  interface Work {
    Report run(LoadPlan plan, Fields job, Path folder) throws IOException, InterruptedException;
  }

  private static final String STAGING_KEY = "hivebase.load.job.staging";
  private static final String JOB = "job";
  private static final String REPORTS = "reports";

  /** Failures of the input, which no retry cures. */
  private static final String REFUSALS = "refusals";

  private static final String CRASHES = "crashes";

  private final Staging staging;

  JobFiles(Staging staging) {
    this.staging = staging;
  }

  static JobFiles of(Configuration conf) throws IOException {
    byte[] uri = Base64.getDecoder().decode(conf.get(STAGING_KEY));
    return new JobFiles(
        new Staging(conf, new Path(URI.create(new String(uri, StandardCharsets.UTF_8)))));
  }

  Staging staging() {
    return staging;
  }

  void writeJob(Configuration conf, LoadPlan plan, RowSource source, KeyRanges ranges)
      throws IOException {
    Fields job = new Fields().putKeys("cuts", ranges.cuts());
    job.put("sourceClass", source.getClass().getName()).put("source", source.save());
    plan.write(job.under("plan"));
    staging.publish(staging.work(JOB), job);
    // Encoded, since a configuration expands what looks like a variable.
    byte[] uri = staging.root().toUri().toString().getBytes(StandardCharsets.UTF_8);
    conf.set(STAGING_KEY, Base64.getEncoder().encodeToString(uri));
  }

  static KeyRanges ranges(Fields job) {
    return new KeyRanges(job.keys("cuts"));
  }

  static RowSource source(Fields job, Configuration conf) throws IOException {
    try {
      return conf.getClassByName(job.text("sourceClass"))
          .asSubclass(RowSource.class)
          .getConstructor(Configuration.class, String.class)
          .newInstance(conf, job.text("source"));
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof HivebaseException) {
        throw (HivebaseException) e.getCause();
      }
      throw new IOException("Cannot open the input: " + e.getCause(), e);
    } catch (ReflectiveOperationException e) {
      throw new IOException("Cannot open the input: " + e, e);
    }
  }

  /** Runs an attempt, and leaves its report or its failure for the client. */
  void attempt(TaskAttemptID id, Work work) throws IOException, InterruptedException {
    // An earlier task still runs, so that the client hears of the input's first error.
    Path refusal = first(REFUSALS);
    if (refusal != null && refusal.getName().compareTo(id.getTaskID().toString()) < 0) {
      throw new IOException("The load has already failed.");
    }
    try {
      Fields job = staging.read(staging.work(JOB));
      Fields report = new Fields().put("folder", id);
      work.run(LoadPlan.read(job.under("plan")), job, staging.work(id.toString())).write(report);
      staging.publish(file(REPORTS, id.getTaskID()), report);
    } catch (HivebaseException e) {
      staging.publish(file(REFUSALS, id.getTaskID()), describe(e));
      throw e;
    } catch (IOException | RuntimeException | Error e) {
      noteCrash(id, e);
      throw e;
    }
  }

  private void noteCrash(TaskAttemptID id, Throwable crash) {
    String noRoom = NoRoom.in(crash);
    try {
      // On a full disk the note needs the room that the attempt's files took.
      staging.fs().delete(staging.work(id.toString()), true);
      staging.publish(
          file(CRASHES, id.getTaskID()),
          new Fields().put("message", noRoom != null ? noRoom : crash));
    } catch (IOException | FSError e) {
      crash.addSuppressed(e);
    }
  }

  private Path file(String kind, TaskID task) {
    return new Path(staging.work(kind), task.toString());
  }

  private static Fields describe(HivebaseException e) {
    Fields fields = new Fields().put("message", String.valueOf(e.getMessage())).put("kind", "");
    if (e instanceof RowFailure) {
      RowFailure failure = (RowFailure) e;
      fields.put("kind", failure.kind()).put("detail", failure.detail());
      fields.put("origin", failure.origin()).put("otherOrigin", failure.otherOrigin());
    }
    return fields;
  }

  /** Makes the tasks that have not started fail at once. */
  void cancel() throws IOException {
    staging.publish(
        new Path(staging.work(REFUSALS), "client"),
        describe(new HivebaseException("The load was cancelled.")));
  }

  /** The refusal of the lowest task that has one. */
  @Nullable HivebaseException firstRefusal() throws IOException {
    Path file = first(REFUSALS);
    if (file == null) {
      return null;
    }
    Fields fields = staging.read(file);
    return fields.text("kind").isEmpty()
        ? new HivebaseException(fields.text("message"))
        : new RowFailure(
            RowFailure.Kind.valueOf(fields.text("kind")),
            fields.number("origin"),
            fields.number("otherOrigin"),
            fields.text("message"),
            fields.text("detail"));
  }

  @Nullable String firstCrash() throws IOException {
    Path file = first(CRASHES);
    return file == null ? null : staging.read(file).text("message");
  }

  private @Nullable Path first(String kind) throws IOException {
    if (!staging.fs().exists(staging.work(kind))) {
      return null;
    }
    FileStatus[] files = staging.fs().listStatus(staging.work(kind));
    Arrays.sort(files);
    return files.length == 0 ? null : files[0].getPath();
  }

  void collect(TaskID task, Results results) throws IOException {
    Fields report = staging.read(file(REPORTS, task));
    results.add(staging.work(report.text("folder")), Report.read(report));
  }
}
