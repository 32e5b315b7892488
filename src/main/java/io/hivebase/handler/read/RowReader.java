package io.hivebase.handler.read;

import io.hivebase.HivebaseException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands Hive the decoded rows of one split, and counts them. */
final class RowReader implements RecordReader<NullWritable, ObjectWritable> {
  static final String COUNTERS = "hivebase";
  private static final Logger LOG = LoggerFactory.getLogger(RowReader.class);

  private final RowSource source;
  private final RowDecoder decoder;
  private final RowSplit split;
  private final Reporter reporter;
  private long rows;
  private boolean finished;
  private boolean closed;

  RowReader(RowSource source, RowDecoder decoder, RowSplit split, Reporter reporter) {
    this.source = source;
    this.decoder = decoder;
    this.split = split;
    this.reporter = reporter;
  }

  @Override
  public boolean next(NullWritable key, ObjectWritable value) throws IOException {
    try {
      for (List<Cell> cells; !closed && (cells = source.next()) != null; ) {
        if (decoder.decode(cells)) {
          value.set(decoder.row());
          rows++;
          return true;
        }
      }
    } catch (HivebaseException e) {
      close();
      throw new IOException(e.getMessage(), e);
    }
    finished = true;
    close();
    return false;
  }

  @Override
  public NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public ObjectWritable createValue() {
    return new ObjectWritable();
  }

  /** Must move: at position 0, Hive looks up the table's header settings again for every row. */
  @Override
  public long getPos() {
    return rows;
  }

  @Override
  public float getProgress() {
    return finished ? 1 : 0;
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    source.close();
    reporter.incrCounter(COUNTERS, "KEY_RANGES", split.ranges().list().size());
    reporter.incrCounter(COUNTERS, "ROWS_SCANNED", source.rowsScanned());
    reporter.incrCounter(COUNTERS, "ROWS_FROM_FILES", source.rowsFromFiles());
    reporter.incrCounter(COUNTERS, "ROWS_RETURNED", rows);
    LOG.info(
        "Scanned {} rows, {} of them in files, and returned {} from {}",
        source.rowsScanned(),
        source.rowsFromFiles(),
        rows,
        split);
  }
}
