package io.hivebase.handler.read;

import io.hivebase.HivebaseException;
import io.hivebase.LocalJobUser;
import io.hivebase.handler.HBaseAccess;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Plans and opens the reads of a table. Public only for {@link HBaseRowInputFormat}. */
public final class RowInput implements InputFormat<NullWritable, Writable> {
  @SuppressWarnings("unchecked")
  private final @Nullable InputFormat<NullWritable, Writable> standIn =
      LateJars.standIn(RowInput.class, InputFormat.class);

  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    if (standIn != null) {
      return standIn.getSplits(job, hint);
    }
    try {
      TableRead read = TableRead.of(job, FileInputFormat.getInputPaths(job)[0]);
      List<RowSplit> splits;
      Snapshot snapshot = Snapshot.requested(job, read);
      if (snapshot != null) {
        splits = snapshot.splits(hint);
      } else if (Pushdown.isFetch(job)) {
        splits = LiveSplits.forFetch(read);
      } else {
        splits = LiveSplits.forTasks(job, read, hint);
      }
      return splits.toArray(new InputSplit[0]);
    } catch (HivebaseException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit input, JobConf job, Reporter reporter) throws IOException {
    if (standIn != null) {
      return standIn.getRecordReader(input, job, reporter);
    }
    return LocalJobUser.callAsSubmitter(() -> openReader(RowSplit.copyOf(input), job, reporter));
  }

  @SuppressWarnings("unchecked") // Hive passes in only values that the reader has made.
  private static RecordReader<NullWritable, Writable> openReader(
      RowSplit split, JobConf job, Reporter reporter) throws IOException {
    try {
      TableRead read = TableRead.of(job, split.getPath());
      RowDecoder decoder = new RowDecoder(read.schema(), read.wanted());
      RowSource rows =
          split.kind() == RowSplit.Kind.SNAPSHOT
              ? FileRows.open(
                  HBaseAccess.configuration(job),
                  read,
                  StoreFiles.fromBytes(split.snapshotRegion()),
                  split.ranges())
              : LiveRows.open(job, read, split, reporter);
      RowReader reader = new RowReader(rows, decoder, split, reporter);
      VectorizedRowBatchCtx batches = Utilities.getVectorizedRowBatchCtx(job);
      RecordReader<NullWritable, ? extends Writable> chosen =
          batches == null ? reader : new BatchReader(batches, read, reader);
      return (RecordReader<NullWritable, Writable>) chosen;
    } catch (HivebaseException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
