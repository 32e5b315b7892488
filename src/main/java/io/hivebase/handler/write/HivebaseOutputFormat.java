package io.hivebase.handler.write;

import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.util.Progressable;

/**
 * The output format that plans name. Hive keeps this class after the connection that added its jar
 * has closed, so it touches no other class of ours and looks up the current one on each call.
 */
public final class HivebaseOutputFormat implements HiveOutputFormat<Object, Object> {
  private static HiveOutputFormat<?, ?> current() throws IOException {
    String name = "io.hivebase.handler.write.StagingOutputFormat";
    try {
      return Class.forName(name, true, Utilities.getSessionSpecifiedClassLoader())
          .asSubclass(HiveOutputFormat.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("Cannot load " + name + ". Run ADD JAR for hivebase.jar.", e);
    }
  }

  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path path,
      Class<? extends Writable> valueClass,
      boolean compressed,
      Properties table,
      Progressable progress)
      throws IOException {
    return current().getHiveRecordWriter(job, path, valueClass, compressed, table, progress);
  }

  @Override
  public void checkOutputSpecs(FileSystem ignored, JobConf job) throws IOException {
    current().checkOutputSpecs(ignored, job);
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(
      FileSystem ignored, JobConf job, String name, Progressable progress) throws IOException {
    throw new IOException("Only Hive's own INSERT can write through this handler.");
  }
}
