package io.hivebase.load.engine;

import io.hivebase.load.LoadOptions;
import io.hivebase.load.row.RejectHandler;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Gathers what the tasks of a load left in their folders, one attempt of each. */
public final class Results {
  private final Staging staging;
  private final RejectHandler rejects;
  private final Report total = new Report();
  private final Set<Path> foldersWithRejects = new LinkedHashSet<>();

  public Results(Staging staging, RejectHandler rejects) {
    this.staging = staging;
    this.rejects = rejects;
  }

  /** Ranges must come in key order. */
  void add(Path taskFolder, Report report) throws IOException {
    total.add(report);
    for (Chunk chunk : report.chunks()) {
      staging.adopt(taskFolder, chunk);
    }
    if (report.get(Report.Count.REJECTS) > 0) {
      foldersWithRejects.add(taskFolder);
    }
  }

  /** Hands the rejects to the caller of the load. */
  Report finish(LoadOptions options) throws IOException {
    if (total.get(Report.Count.REJECTS) > options.maxRejects()) {
      Rejects.replay(
          staging.fs(),
          foldersWithRejects,
          first -> {
            throw Rejects.tooMany(first);
          });
    }
    Rejects.replay(staging.fs(), foldersWithRejects, rejects);
    rejects.finish();
    return total;
  }
}
