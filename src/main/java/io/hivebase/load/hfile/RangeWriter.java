package io.hivebase.load.hfile;

import io.hivebase.load.OnDuplicate;
import io.hivebase.load.row.RowFailure;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.sort.RecordSink;
import io.hivebase.load.sort.Records;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Printable;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Everything after the sort, for one key range: settles duplicates and writes the HFiles. */
public final class RangeWriter implements RecordSink, Closeable {
  private final LoadPlan plan;
  private final Report report = new Report();
  private final ChunkWriter chunks;
  private final RowExpander expander;
  private final @Nullable LookupExpander lookups;
  private byte @Nullable [] held;
  private int heldRecord;

  public RangeWriter(
      Configuration conf, FileSystem fs, Path folder, LoadPlan plan, Connector hbase) {
    this.plan = plan;
    chunks = new ChunkWriter(conf, fs, folder, plan, plan.regionStarts());
    CellSink out = plan.options().dryRun() ? new Discard() : chunks;
    expander = new RowExpander(plan, out, report);
    lookups = plan.looksUpRows() ? new LookupExpander(plan, hbase, out, report) : null;
  }

  @Override
  public void accept(byte[] bytes, int record) throws IOException {
    if (held != null) {
      if (Records.compareKeys(held, heldRecord, bytes, record) != 0) {
        write(held, heldRecord);
      } else if (!wins(bytes, record, held)) {
        return;
      }
    }
    held = bytes;
    heldRecord = record;
  }

  /** Whether a record takes the place of the held one, which has its key. */
  private boolean wins(byte[] bytes, int record, byte[] other) {
    report.add(Report.Count.DUPLICATES, 1);
    long origin = Records.origin(bytes, record);
    long otherOrigin = Records.origin(other, heldRecord);
    OnDuplicate choice = plan.options().onDuplicate();
    if (choice == OnDuplicate.FAIL
        && !Bytes.equals(
            bytes,
            record + Records.HEADER,
            Records.size(bytes, record) - Records.HEADER,
            other,
            heldRecord + Records.HEADER,
            Records.size(other, heldRecord) - Records.HEADER)) {
      throw new RowFailure(
          RowFailure.Kind.DUPLICATE,
          Math.min(origin, otherOrigin),
          Math.max(origin, otherOrigin),
          describe(Records.key(bytes, record)),
          "");
    }
    return choice == OnDuplicate.LAST ? origin > otherOrigin : origin < otherOrigin;
  }

  private String describe(byte[] key) {
    RowLayout layout = plan.layout();
    ByteSink row = new ByteSink();
    int rest = layout.rowOf(key, 0, key.length, row);
    String quoted = Printable.quote(row.array(), 0, row.length());
    if (!layout.cells()) {
      return "two different rows have the key " + quoted;
    }
    byte[] column =
        Bytes.add(
            layout.family(Bytes.toShort(key, rest)),
            new byte[] {':'},
            Bytes.tail(key, key.length - rest - 2));
    return "two different values are given for the key "
        + quoted
        + " and the column "
        + Printable.quote(column, 0, column.length);
  }

  private void write(byte[] bytes, int record) throws IOException {
    if (lookups == null || !lookups.offer(bytes, record)) {
      expander.expand(bytes, record, true);
    }
  }

  public Report finish() throws IOException {
    if (held != null) {
      write(held, heldRecord);
    }
    if (lookups != null) {
      lookups.finish();
    }
    expander.finish();
    report.chunks().addAll(chunks.finish());
    return report;
  }

  @Override
  public void close() {
    chunks.close();
  }

  private static final class Discard implements CellSink {
    @Override
    public void row(byte[] row, int offset, int length) {}

    @Override
    public void cell(
        int family,
        byte[] qualifier,
        int qualifierOffset,
        int qualifierLength,
        long timestamp,
        byte type,
        byte[] value,
        int valueOffset,
        int valueLength) {}
  }
}
