package io.hivebase.load;

import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.jspecify.annotations.Nullable;

/** What a load did. Its counts add up: read = loaded + rejected + duplicates. */
public final class LoadResult {
  private final LoadPlan plan;
  private final Report report;
  private final Engine engine;
  private final WriteMode write;
  private final @Nullable String snapshot;
  private final List<String> notes;

  LoadResult(
      LoadPlan plan,
      Report report,
      Engine engine,
      WriteMode write,
      @Nullable String snapshot,
      List<String> notes) {
    this.plan = plan;
    this.report = report;
    this.engine = engine;
    this.write = write;
    this.snapshot = snapshot;
    this.notes = notes;
  }

  /** The HBase table. */
  public TableName table() {
    return plan.table().getTableName();
  }

  public long read() {
    return report.get(Report.Count.ROWS) + rejected();
  }

  public long loaded() {
    return report.get(Report.Count.ROWS) - duplicates();
  }

  public long rejected() {
    return report.get(Report.Count.REJECTS);
  }

  public long duplicates() {
    return report.get(Report.Count.DUPLICATES);
  }

  /** The cells written, without delete markers. */
  public long cells() {
    return report.get(Report.Count.CELLS);
  }

  public long timestamp() {
    return plan.options().timestamp();
  }

  /** The engine that sorted, or AUTO after the commit of a prepared load. */
  public Engine engine() {
    return engine;
  }

  /** How the commit went, or AUTO if there was none. */
  public WriteMode write() {
    return write;
  }

  /** The snapshot that holds the table as it was before a replace. */
  public @Nullable String snapshot() {
    return snapshot;
  }

  /** Sentences for the user, on what the load did that was not asked for. */
  public List<String> notes() {
    return notes;
  }
}
