package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.handler.range.EvenCuts;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Prints a scan in key order. One scanner would leave the server idle while the client decodes, so
 * what remains of a range after its first piece is cut up, and the parts are begun at once.
 */
final class ScanPrinter {
  static final int PIECE_BYTES = 2 << 20;

  private static final int PARTS = 2;
  private static final int FIRST_ROWS = 500;
  private static final int MAX_HELD_PIECES = 64;
  private static final int MAX_RANGES = 1000;

  private final Connection hbase;
  private final TableName table;
  private final int pieceBytes;

  /** In key order. */
  private final Deque<Future<ScanPiece>> ranges = new ArrayDeque<>();

  private final AtomicLong heldBytes = new AtomicLong();

  ScanPrinter(Connection hbase, TableName table, int pieceBytes) {
    this.hbase = hbase;
    this.table = table;
    this.pieceBytes = pieceBytes;
  }

  void print(Scan scan, PrintStream out) throws IOException, InterruptedException {
    boolean limited = scan.getLimit() > 0;
    long rowsLeft = limited ? scan.getLimit() : Long.MAX_VALUE;
    begin(new Scan(scan).setCacheBlocks(false), Math.min(rowsLeft, FIRST_ROWS));
    while (!ranges.isEmpty()) {
      ScanPiece piece = next();
      rowsLeft -= piece.rows;
      byte[] after = piece.stoppedAt;
      if (after != null && rowsLeft > 0) {
        long rows = Math.min(rowsLeft, 1 + (long) piece.rows * pieceBytes / piece.lines.length());
        Scan rest = new Scan(piece.scan).withStartRow(after, false);
        List<byte[]> cuts = limited ? Collections.emptyList() : cuts(piece, after);
        for (int i = cuts.size() - 1; i >= 0; i--) {
          begin(new Scan(rest).withStartRow(cuts.get(i)), rows);
          rest.withStopRow(cuts.get(i));
        }
        begin(rest, rows);
      }
      out.write(piece.lines.array(), 0, piece.lines.length());
      heldBytes.addAndGet(-piece.lines.array().length);
      if (out.checkError()) {
        throw new HivebaseException("The output was closed or is full, so the scan stopped early.");
      }
    }
  }

  private void begin(Scan range, long rows) {
    range.setLimit((int) rows);
    ranges.addFirst(
        Background.call(() -> {
          try (Table open = hbase.getTable(table)) {
            ScanPiece piece = new ScanPiece(open, range, 2 * pieceBytes);
            heldBytes.addAndGet(piece.lines.array().length);
            return piece;
          }
        }));
  }

  private ScanPiece next() throws IOException, InterruptedException {
    try {
      return ranges.removeFirst().get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException ? (IOException) e.getCause() : new IOException(e);
    }
  }

  /** Ascending keys that cut what remains of the piece's range, unless too much is waiting. */
  private List<byte[]> cuts(ScanPiece piece, byte[] after) {
    List<byte[]> cuts = new ArrayList<>();
    if (heldBytes.get() > (long) MAX_HELD_PIECES * pieceBytes || ranges.size() > MAX_RANGES) {
      return cuts;
    }
    byte[] stop = piece.scan.getStopRow();
    byte[] end = stop.length > 0 ? stop : new byte[] {-1, -1};
    List<byte[]> sample = new ArrayList<>(piece.someKeys);
    sample.add(0, after);
    sample.add(end);
    byte[] previous = after;
    for (byte[] cut : EvenCuts.of(sample, PARTS)) {
      if (Bytes.compareTo(previous, cut) < 0
          && Bytes.compareTo(cut, end) < 0
          && cut.length <= Short.MAX_VALUE) {
        cuts.add(cut);
        previous = cut;
      }
    }
    return cuts;
  }
}
