package io.hivebase.handler.write;

import io.hivebase.load.row.RowFileWriter;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.util.Progressable;

/** Stages each task's rows in a file. No task talks to HBase. */
public final class StagingOutputFormat implements HiveOutputFormat<Object, Object> {
  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path path,
      Class<? extends Writable> valueClass,
      boolean compressed,
      Properties table,
      Progressable progress)
      throws IOException {
    return new TaskWriter(job, StagedRows.taskFile(job, path), Receipts.ofSink(job, table));
  }

  @Override
  public void checkOutputSpecs(FileSystem ignored, JobConf job) throws IOException {
    if (InsertPlan.isMapReduce(job)) {
      JobEnd.attach(job);
    }
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(
      FileSystem ignored, JobConf job, String name, Progressable progress) {
    throw new UnsupportedOperationException("Hive asks for getHiveRecordWriter");
  }

  /** A file counts once it is whole and has its receipt. */
  private static final class TaskWriter implements FileSinkOperator.RecordWriter {
    private final Path file;
    private final Receipts receipts;
    private final RowFileWriter rows;
    private boolean closed;

    TaskWriter(JobConf job, Path file, Receipts receipts) throws IOException {
      FileSystem fs = file.getFileSystem(job);
      this.file = fs.makeQualified(file);
      this.receipts = receipts;
      rows = new RowFileWriter(fs.create(file, false));
    }

    @Override
    public void write(Writable row) throws IOException {
      BytesWritable packed = (BytesWritable) row;
      int keyLength = WritableComparator.readInt(packed.getBytes(), 0);
      int bodyLength = packed.getLength() - Integer.BYTES - keyLength;
      rows.row(0, packed.getBytes(), Integer.BYTES, keyLength, bodyLength);
    }

    @Override
    public void close(boolean abort) throws IOException {
      if (closed) {
        return;
      }
      closed = true;
      rows.close();
      if (!abort) {
        receipts.add(file);
      }
    }
  }
}
