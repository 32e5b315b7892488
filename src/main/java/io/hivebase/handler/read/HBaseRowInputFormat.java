package io.hivebase.handler.read;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * The input format that plans name. Hive's pooled Kryo instances hand out this class from
 * connections that have closed, whose loader can load nothing more. So it uses no other class of
 * ours, and finds {@code RowInput} through the running query's loader.
 *
 * <p>Hive has two static caches of input formats, which would keep those loaders alive. "HBase" in
 * the name keeps this class out of one, and JobConfigurable out of the other.
 */
public final class HBaseRowInputFormat
    implements InputFormat<NullWritable, Writable>,
        JobConfigurable,
        VectorizedInputFormatInterface {
  @Override
  public void configure(JobConf job) {}

  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[0];
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    return implementation().getSplits(job, hint);
  }

  @Override
  public RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return implementation().getRecordReader(split, job, reporter);
  }

  @SuppressWarnings("unchecked")
  private static InputFormat<NullWritable, Writable> implementation() throws IOException {
    try {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      return Class.forName("io.hivebase.handler.read.RowInput", true, loader)
          .asSubclass(InputFormat.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("hivebase.jar is not on this query's class path. ADD JAR it.", e);
    }
  }
}
