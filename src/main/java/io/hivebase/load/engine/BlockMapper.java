package io.hivebase.load.engine;

import io.hivebase.LocalJobUser;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.sort.KeyRanges;
import io.hivebase.load.sort.RecordSink;
import io.hivebase.load.sort.Records;
import io.hivebase.load.sort.RowBuffer;
import io.hivebase.load.sort.RowList;
import io.hivebase.mapping.ByteSink;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Reads parts and emits their rows in sorted blocks, each under its range's number and its first
 * key. MapReduce then sorts hundreds of times fewer records than there are rows.
 */
final class BlockMapper extends Mapper<NullWritable, NullWritable, BytesWritable, BytesWritable> {
  static final String RUN_BYTES_KEY = "hivebase.load.job.run.bytes";
  static final String BLOCK_BYTES_KEY = "hivebase.load.job.block.bytes";

  @Override
  public void run(Context context) throws IOException {
    LocalJobUser.runAsSubmitter(() -> readParts(context));
  }

  private void readParts(Context context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    JobFiles files = JobFiles.of(conf);
    long runBytes = Math.min(conf.getLong(RUN_BYTES_KEY, 0), Runtime.getRuntime().maxMemory() / 3);
    files.attempt(
        context.getTaskAttemptID(),
        (plan, job, folder) -> {
          Blocks blocks = new Blocks(context, JobFiles.ranges(job));
          Intake.Watcher watcher =
              intake -> {
                context.progress();
                if (intake.buffer().memory() > runBytes) {
                  blocks.emit(intake.takeBuffer());
                }
              };
          Intake intake = new Intake(plan, files.staging().fs(), folder, new AtomicLong(), watcher);
          RowSource source = JobFiles.source(job, conf);
          PartsFormat.Split split = (PartsFormat.Split) context.getInputSplit();
          for (int part = split.from; part < split.to; part++) {
            intake.read(source, part);
          }
          blocks.emit(intake.takeBuffer());
          return intake.finish();
        });
  }

  private static final class Blocks implements RecordSink {
    private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context;
    private final KeyRanges ranges;
    private final int blockBytes;
    private final ByteSink key = new ByteSink();
    private final ByteSink block = new ByteSink();
    private int range;

    Blocks(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context, KeyRanges ranges) {
      this.context = context;
      this.ranges = ranges;
      blockBytes = context.getConfiguration().getInt(BLOCK_BYTES_KEY, 0);
    }

    void emit(RowBuffer rows) throws IOException {
      RowList[] lists = rows.split(ranges);
      for (range = 0; range < lists.length; range++) {
        lists[range].sortInto(this);
        endBlock();
      }
    }

    @Override
    public void accept(byte[] bytes, int record) throws IOException {
      int size = Records.size(bytes, record);
      if (block.length() + size > blockBytes) {
        endBlock();
      }
      block.write(bytes, record, size);
    }

    private void endBlock() throws IOException {
      if (block.length() == 0) {
        return;
      }
      key.clear();
      key.writeInt(range);
      key.write(block.array(), Records.HEADER, Records.keyLength(block.array(), 0));
      try {
        context.write(
            new BytesWritable(key.array(), key.length()),
            new BytesWritable(block.array(), block.length()));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("The task was stopped.");
      }
      block.clear();
    }
  }

  /** Sends a block to the reducer of its range. */
  static final class ByRange extends Partitioner<BytesWritable, BytesWritable> {
    @Override
    public int getPartition(BytesWritable key, BytesWritable block, int reducers) {
      return Bytes.toInt(key.getBytes(), 0);
    }
  }
}
