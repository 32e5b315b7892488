package io.hivebase.load;

import io.hivebase.HivebaseException;
import io.hivebase.load.commit.Commit;
import io.hivebase.load.commit.Overlaps;
import io.hivebase.load.commit.OvertakenException;
import io.hivebase.load.commit.Presplit;
import io.hivebase.load.commit.TargetTable;
import io.hivebase.load.row.RejectHandler;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.stage.Fields;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.NoRoom;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;

/**
 * Loads rows into HBase. It borrows its connection, and leaves no thread or state behind a call.
 * Every failure is a {@link HivebaseException}; before the commit it leaves the table as it was.
 */
public final class Loader {
  /** Each attempt after the first needs another replace or first load to overtake it. */
  private static final int ATTEMPTS = 5;

  private final Connection hbase;
  private final Configuration conf;

  public Loader(Connection hbase) {
    this.hbase = hbase;
    conf = hbase.getConfiguration();
  }

  /** Runs the checks with which a load begins: table, families, rights, clock and replace. */
  public void check(TableMapping mapping, LoadOptions options) {
    try {
      new TargetTable(hbase, new RowLayout(mapping, options.cells())).check(options, false);
    } catch (IOException e) {
      throw notLoaded(mapping, e);
    }
  }

  /** Loads the source into the mapping's table. A dry run needs no table. */
  public LoadResult load(TableMapping mapping, RowSource source, LoadOptions options) {
    try {
      RowLayout layout = new RowLayout(mapping, options.cells());
      if (options.dryRun() && !exists(mapping)) {
        LoadPlan plan =
            new LoadPlan(
                layout, options, TargetTable.assumed(layout), Collections.emptyList(), true);
        return load(null, plan, source, options.rejects(), false);
      }
      for (int attempt = 1; ; attempt++) {
        try {
          return attempt(layout, source, options, attempt == 1);
        } catch (OvertakenException e) {
          if (attempt == ATTEMPTS) {
            throw e;
          }
          options.timestamp(e.timestamp());
        }
      }
    } catch (IOException e) {
      throw notLoaded(mapping, e);
    }
  }

  private LoadResult attempt(RowLayout layout, RowSource source, LoadOptions options, boolean first)
      throws IOException {
    TargetTable table = new TargetTable(hbase, layout);
    table.check(options, false);
    options.timestamp(Overlaps.startTime(table, options));
    boolean empty = first && table.isEmpty();
    LoadPlan plan =
        new LoadPlan(
            layout,
            options,
            table.descriptor(),
            table.regionStarts(),
            empty && Overlaps.mayOmitMarkers(table, source.bytes()));
    boolean split = empty && table.maySplit() && plan.regionStarts().size() == 1;
    // After the first attempt the caller already has the rejects.
    return load(table, plan, source, first ? options.rejects() : reject -> {}, split);
  }

  /**
   * Writes the cells and tombstones of a load to {@code output}, for HBase's bulk-load tool. It
   * reads the table's settings and region boundaries, and changes nothing in HBase.
   */
  public LoadResult generateHFiles(
      TableMapping mapping, RowSource source, LoadOptions options, HFileOutput output) {
    try {
      RowLayout layout = new RowLayout(mapping, options.cells());
      TargetTable table = new TargetTable(hbase, layout);
      table.check(options, false);
      // The table may have rows by the time of the bulk load, so no tombstone is omitted.
      LoadPlan plan =
          new LoadPlan(layout, options, table.descriptor(), table.regionStarts(), false);
      Staging staging = output.createStaging();
      Cancellation cancellation = new Cancellation();
      try {
        Generation generation = new Generation(hbase, plan, staging, source, options.rejects());
        Report report = generation.run(table, false);
        output.publishFiles(staging);
        List<String> notes =
            Collections.singletonList("The table is unchanged: the HFiles are in " + output + ".");
        return new LoadResult(plan, report, generation.engine(), WriteMode.HFILES, null, notes);
      } finally {
        staging.remove(plan);
        cancellation.end();
      }
    } catch (IOException | FSError e) {
      throw new HivebaseException(
          "Cannot write HFiles to " + output + ": " + firstLine(e) + ". The table is unchanged.",
          e);
    }
  }

  private boolean exists(TableMapping mapping) throws IOException {
    try (Admin admin = hbase.getAdmin()) {
      return admin.tableExists(TableName.valueOf(mapping.tableName()));
    }
  }

  private LoadResult load(
      @Nullable TargetTable table,
      LoadPlan plan,
      RowSource source,
      RejectHandler rejects,
      boolean split)
      throws IOException {
    LoadOptions options = plan.options();
    Path prepare = options.dryRun() ? null : options.prepare();
    Staging staging =
        prepare != null ? Staging.create(conf, prepare) : Staging.createIn(conf, options.staging());
    List<String> notes = new ArrayList<>();
    Generation generation = new Generation(hbase, plan, staging, source, rejects);
    boolean keep = false;
    Cancellation cancellation = new Cancellation();
    try {
      if (table != null) {
        table.checkReach(staging, plan.options());
      }
      Report report = generation.run(table, split);
      if (table == null || options.dryRun()) {
        return new LoadResult(plan, report, generation.engine(), WriteMode.AUTO, null, notes);
      }
      if (split) {
        presplit(table, report, notes);
      }
      staging.writeManifest(plan, report);
      if (prepare != null) {
        keep = true;
        return new LoadResult(plan, report, generation.engine(), WriteMode.AUTO, null, notes);
      }
      // Another replace may have been committed while this one was sorted.
      TargetTable now = options.replace() ? new TargetTable(hbase, plan.layout()) : table;
      Commit commit = new Commit(now, plan, staging, report);
      commit.check();
      keep = true;
      run(commit, plan, staging, notes);
      return new LoadResult(
          plan, report, generation.engine(), commit.route(), commit.snapshot(), notes);
    } catch (OvertakenException e) {
      keep = false;
      throw e;
    } catch (IOException | FSError e) {
      NoRoom.refuseIf(e, staging);
      throw e;
    } finally {
      if (!keep) {
        staging.remove(plan);
      }
      cancellation.end();
    }
  }

  private static void presplit(TargetTable table, Report report, List<String> notes) {
    try {
      int regions = Presplit.fit(table, report.chunks());
      if (regions > 1) {
        notes.add("Split the empty table into " + regions + " regions.");
      }
    } catch (IOException e) {
      // The commit fits its files to whatever regions there are.
      notes.add("Could not split the empty table: " + firstLine(e) + ".");
    }
  }

  /** Commits a prepared load, or completes a commit that failed. */
  public LoadResult commit(Path folder) {
    try {
      Staging staging = new Staging(conf, folder);
      Fields manifest = staging.readManifest();
      LoadPlan plan = LoadPlan.read(manifest.under("plan"));
      Report report = Report.read(manifest.under("report"));
      TargetTable table = new TargetTable(hbase, plan.layout());
      table.checkReach(staging, plan.options());
      Commit commit = new Commit(table, plan, staging, report);
      commit.check();
      commit.checkNotStale();
      List<String> notes = new ArrayList<>();
      run(commit, plan, staging, notes);
      return new LoadResult(plan, report, Engine.AUTO, commit.route(), commit.snapshot(), notes);
    } catch (IOException e) {
      throw new HivebaseException("Cannot commit " + folder + ": " + firstLine(e) + ".", e);
    }
  }

  private static void run(Commit commit, LoadPlan plan, Staging staging, List<String> notes) {
    try {
      commit.run();
    } catch (HivebaseException e) {
      throw e;
    } catch (IOException | RuntimeException | FSError | LinkageError e) {
      // Hive closes the jar of a connection that ends, also under its running commit.
      throw new HivebaseException(
          "The commit to "
              + plan.table().getTableName()
              + " failed: "
              + firstLine(e)
              + ".\nThe table may hold a part of the load. To complete it, run: "
              + commitCommand(staging.toString()),
          e);
    }
    staging.remove(plan);
    if (commit.reasonForPuts() != null) {
      notes.add("Sent Puts and Deletes: " + commit.reasonForPuts() + ".");
    }
  }

  /** The shell command that commits a folder. */
  public static String commitCommand(String folder) {
    return "hivebase commit "
        + (folder.matches("[\\w./:@+-]+") ? folder : "'" + folder.replace("'", "'\\''") + "'");
  }

  private static HivebaseException notLoaded(TableMapping mapping, IOException e) {
    return new HivebaseException(
        "Cannot load into " + mapping.tableName() + ": " + firstLine(e) + ". Nothing was loaded.",
        e);
  }

  private static String firstLine(Throwable e) {
    String message = e.getMessage() == null ? e.toString() : e.getMessage();
    return message.split("\n", 2)[0].replaceAll("[.\\s]+$", "");
  }
}
