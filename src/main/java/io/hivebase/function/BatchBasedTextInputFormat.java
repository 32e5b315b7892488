package io.hivebase.function;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/**
 * Text files with many lines in each row, for {@code partial_sums}: Hive spends more on a row than
 * the function does on a line.
 *
 * <p>Hive caches input formats for good, and with them the class loader of a closed connection,
 * unless the class's name holds the letters "hbase", as this one's does.
 */
public final class BatchBasedTextInputFormat extends TextInputFormat {
  /** Loaded at once: Hive's pooled Kryo instances use this class after its loader has closed. */
  @SuppressWarnings("unused")
  private static final Class<?> READER = Batches.class;

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new Batches(super.getRecordReader(split, job, reporter));
  }

  /** Joins lines with line breaks. */
  static final class Batches implements RecordReader<LongWritable, Text> {
    private static final int BATCH_BYTES = 1 << 15;
    private static final byte[] BREAK = {'\n'};

    private final RecordReader<LongWritable, Text> lines;
    private final Text line = new Text();

    Batches(RecordReader<LongWritable, Text> lines) {
      this.lines = lines;
    }

    @Override
    public boolean next(LongWritable offset, Text batch) throws IOException {
      if (!lines.next(offset, batch)) {
        return false;
      }
      while (batch.getLength() < BATCH_BYTES && lines.next(offset, line)) {
        batch.append(BREAK, 0, 1);
        batch.append(line.getBytes(), 0, line.getLength());
      }
      return true;
    }

    @Override
    public LongWritable createKey() {
      return lines.createKey();
    }

    @Override
    public Text createValue() {
      return lines.createValue();
    }

    @Override
    public long getPos() throws IOException {
      return lines.getPos();
    }

    @Override
    public float getProgress() throws IOException {
      return lines.getProgress();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }
}
