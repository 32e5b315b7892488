package io.hivebase.load.engine;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives each map task a stretch of the source's parts. The mapper reads them itself. */
final class PartsFormat extends InputFormat<NullWritable, NullWritable> {
  /** The number of the part after each task's last. */
  static final String ENDS_KEY = "hivebase.load.job.ends";

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    List<InputSplit> splits = new ArrayList<>();
    int from = 0;
    for (int end : job.getConfiguration().getInts(ENDS_KEY)) {
      Split split = new Split();
      split.from = from;
      split.to = end;
      splits.add(split);
      from = end;
    }
    return splits;
  }

  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new NoRecords();
  }

  /** The parts from one number up to another. */
  static final class Split extends InputSplit implements Writable {
    int from;
    int to;

    /** Equal for all, so that the tasks keep the order of the input. */
    @Override
    public long getLength() {
      return 1;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(from);
      out.writeInt(to);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      from = in.readInt();
      to = in.readInt();
    }
  }

  private static final class NoRecords extends RecordReader<NullWritable, NullWritable> {
    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() {
      return false;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void close() {}
  }
}
