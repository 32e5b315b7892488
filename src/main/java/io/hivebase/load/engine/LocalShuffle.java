package io.hivebase.load.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * Lets a reducer of a local job merge the map outputs where they lie. Hadoop's own shuffle copies
 * them first, and under Kerberos does not run without the native library.
 */
final class LocalShuffle implements ShuffleConsumerPlugin<BytesWritable, BytesWritable> {
  private @Nullable Context<BytesWritable, BytesWritable> task;

  @Override
  public void init(Context<BytesWritable, BytesWritable> context) {
    task = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    Context<BytesWritable, BytesWritable> context = Objects.requireNonNull(task);
    JobConf conf = context.getJobConf();
    FileSystem disk = FileSystem.getLocal(conf).getRaw();
    long range = context.getReduceId().getTaskID().getId();
    List<Merger.Segment<BytesWritable, BytesWritable>> segments = new ArrayList<>();
    for (MapOutputFile output : context.getLocalMapFiles().values()) {
      try (FSDataInputStream index = disk.open(output.getOutputIndexFile())) {
        // For each reducer: the offset, the length when unpacked, and the length in the file.
        index.seek(range * MapTask.MAP_OUTPUT_INDEX_RECORD_LENGTH);
        long offset = index.readLong();
        index.readLong();
        long length = index.readLong();
        segments.add(
            new Merger.Segment<>(
                conf, disk, output.getOutputFile(), offset, length, context.getCodec(), true));
      }
    }
    context.getCopyPhase().complete();
    return Merger.merge(
        conf,
        disk,
        BytesWritable.class,
        BytesWritable.class,
        context.getCodec(),
        segments,
        conf.getInt(MRJobConfig.IO_SORT_FACTOR, 10),
        new Path(context.getReduceId().toString()),
        comparator(),
        context.getReporter(),
        true,
        null,
        null,
        context.getMergePhase(),
        TaskType.REDUCE);
  }

  @SuppressWarnings("unchecked")
  private static RawComparator<BytesWritable> comparator() {
    return new BytesWritable.Comparator();
  }

  @Override
  public void close() {}
}
