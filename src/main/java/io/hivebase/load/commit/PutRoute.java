package io.hivebase.load.commit;

import io.hivebase.load.hfile.ChunkReader;
import io.hivebase.load.stage.Chunk;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;

/**
 * Sends the cells of one staged chunk with the times that they have. A row's delete markers travel
 * in its Put, so that a reader finds the old row or the new one and never a mixture.
 */
final class PutRoute {
  private static final int BATCH_BYTES = 2 << 20;
  private static final int BATCH_ROWS = 2000;

  /** A row goes in one Put, and so at once, unless it is larger than this. */
  private static final int LARGEST_BATCH = 32 << 20;

  /** Changes a batch before it is sent. */
  interface BatchRewriter {
    List<Put> rewrite(Table table, List<Put> puts) throws IOException;
  }

  private final Table table;
  private final BatchRewriter rewriter;
  private final List<Put> puts = new ArrayList<>();
  private byte[] row = new byte[0];
  private @Nullable Put put;
  private long bytes;

  private PutRoute(Table table, BatchRewriter rewriter) {
    this.rewriter = rewriter;
    this.table = table;
  }

  static void send(TargetTable target, FileSystem fs, Path folder, Chunk chunk) throws IOException {
    send(target, fs, folder, chunk, (table, puts) -> puts);
  }

  static void send(
      TargetTable target, FileSystem fs, Path directory, Chunk chunk, BatchRewriter rewriter)
      throws IOException {
    try (Table table = target.connection().getTable(target.name());
        ChunkReader cells =
            new ChunkReader(target.conf(), target.descriptor(), fs, directory, chunk)) {
      PutRoute route = new PutRoute(table, rewriter);
      for (Cell cell = cells.next(); cell != null; cell = cells.next()) {
        route.add(cell);
      }
      route.flush();
    }
  }

  private void add(Cell cell) throws IOException {
    if (!CellUtil.matchingRows(cell, row)) {
      if (bytes > BATCH_BYTES || puts.size() >= BATCH_ROWS) {
        flush();
      }
      row = CellUtil.cloneRow(cell);
      put = null;
    } else if (bytes > LARGEST_BATCH) {
      flush();
    }
    bytes += cell.getSerializedSize();
    if (put == null) {
      put = new Put(row, true);
      puts.add(put);
    }
    put.add(cell);
  }

  private void flush() throws IOException {
    try {
      if (!puts.isEmpty()) {
        List<Put> batch = rewriter.rewrite(table, puts);
        table.batch(batch, new Object[batch.size()]);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The commit was interrupted.");
    }
    puts.clear();
    put = null;
    bytes = 0;
  }
}
