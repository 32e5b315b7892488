package io.hivebase.load;

import io.hivebase.HivebaseException;
import io.hivebase.load.commit.TargetTable;
import io.hivebase.load.engine.LocalEngine;
import io.hivebase.load.engine.MapReduceEngine;
import io.hivebase.load.engine.Results;
import io.hivebase.load.engine.Sizing;
import io.hivebase.load.row.Origin;
import io.hivebase.load.row.Reject;
import io.hivebase.load.row.RejectHandler;
import io.hivebase.load.row.RowFailure;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;

/** The first half of a load: picks the engine, stages the HFiles, and words what goes wrong. */
final class Generation {
  private final Connection hbase;
  private final LoadPlan plan;
  private final LoadOptions options;
  private final Staging staging;
  private final RowSource source;
  private final Results results;
  private Engine engine = Engine.LOCAL;

  Generation(
      Connection hbase, LoadPlan plan, Staging staging, RowSource source, RejectHandler rejects) {
    results = new Results(staging, rejects);
    this.hbase = hbase;
    this.plan = plan;
    this.staging = staging;
    this.source = source;
    options = plan.options();
  }

  /** With {@code split}, the table will get regions to fit the files, however many they are. */
  Report run(@Nullable TargetTable table, boolean split) throws IOException {
    Sizing sizing =
        new Sizing(
            hbase.getConfiguration(),
            plan,
            table == null ? HConstants.DEFAULT_MAX_FILE_SIZE : table.regionBytes(),
            table == null || split ? Integer.MAX_VALUE : table.filesPerRegion());
    Report report;
    try {
      report = sort(sizing);
    } catch (RowFailure e) {
      throw withPlaces(e);
    }
    if (options.replace() && !options.allowEmptyReplace() && report.get(Report.Count.ROWS) == 0) {
      throw new HivebaseException(
          "The input has no rows, so replacing would empty "
              + plan.table().getTableName()
              + ". Nothing was changed. Check the input.");
    }
    return report;
  }

  private Report sort(Sizing sizing) throws IOException {
    LocalEngine local = new LocalEngine(hbase, plan, staging, sizing);
    if (options.engine() == Engine.LOCAL
        || (options.engine() == Engine.AUTO && local.mayFit(source))) {
      Report report = local.run(source, results);
      if (report != null) {
        return report;
      }
      if (options.engine() == Engine.LOCAL) {
        throw new HivebaseException(
            "The rows need more than the "
                + (options.memory() >> 20)
                + " MB of memory that this load may use. Nothing was loaded.\n"
                + "Let MapReduce sort them, or give the process a larger heap.");
      }
    }
    engine = Engine.MAPREDUCE;
    return new MapReduceEngine(hbase, plan, staging, sizing).run(source, results);
  }

  Engine engine() {
    return engine;
  }

  private HivebaseException withPlaces(RowFailure e) throws IOException {
    String place = locate(e.origin());
    if (e.kind() == RowFailure.Kind.REJECT) {
      return new RejectedException(
          new Reject(Origin.part(e.origin()), Origin.position(e.origin()), e.reason(), e.detail()),
          place);
    }
    if (e.kind() == RowFailure.Kind.DUPLICATE) {
      String places = place.isEmpty() ? "" : place + " and " + locate(e.otherOrigin());
      return new DuplicateKeyException(sentence(places, e.reason()));
    }
    return new HivebaseException(sentence(place, e.reason()) + "\n" + e.detail());
  }

  private String sentence(String place, String reason) {
    return (place.isEmpty() ? "Cannot write to " + plan.table().getTableName() : place)
        + ": "
        + reason
        + ". Nothing was loaded.";
  }

  private String locate(long origin) throws IOException {
    return source.locate(Origin.part(origin), Origin.position(origin));
  }
}
