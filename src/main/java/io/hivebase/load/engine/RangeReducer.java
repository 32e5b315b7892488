package io.hivebase.load.engine;

import io.hivebase.LocalJobUser;
import io.hivebase.load.hfile.RangeWriter;
import io.hivebase.load.sort.BlockMerger;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Merges the blocks of one key range and writes its HFiles. */
final class RangeReducer extends Reducer<BytesWritable, BytesWritable, NullWritable, NullWritable> {
  private @Nullable Connection hbase;

  @Override
  public void run(Context context) throws IOException {
    LocalJobUser.runAsSubmitter(() -> writeRange(context));
  }

  private void writeRange(Context context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    JobFiles files = JobFiles.of(conf);
    files.attempt(
        context.getTaskAttemptID(),
        (plan, job, folder) -> {
          try (RangeWriter writer =
              new RangeWriter(conf, files.staging().fs(), folder, plan, () -> connect(conf))) {
            BlockMerger merger = new BlockMerger(writer);
            while (context.nextKeyValue()) {
              merger.add(context.getCurrentValue().copyBytes());
              context.progress();
            }
            merger.finish();
            return writer.finish();
          } finally {
            IOUtils.closeStream(hbase);
          }
        });
  }

  private Connection connect(Configuration conf) throws IOException {
    if (hbase == null) {
      hbase = ConnectionFactory.createConnection(conf);
    }
    return hbase;
  }
}
