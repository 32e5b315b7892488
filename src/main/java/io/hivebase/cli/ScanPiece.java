package io.hivebase.cli;

import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.CellText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;

/** The first rows of a key range, as lines of key, family:qualifier and value. */
final class ScanPiece {
  private static final int SAMPLE_EVERY = 64;

  final Scan scan;
  final ByteSink lines = new ByteSink();
  final List<byte[]> someKeys = new ArrayList<>();
  int rows;

  /** The last key read, if the range may have more rows. */
  byte @Nullable [] stoppedAt;

  /** Reads up to the scan's limit of rows, or until the lines pass {@code maxBytes}. */
  ScanPiece(Table table, Scan scan, int maxBytes) throws IOException {
    this.scan = scan;
    // A copy, since a scanner changes its scan's start and limit as it goes.
    try (ResultScanner scanner = table.getScanner(new Scan(scan))) {
      for (Result row; stoppedAt == null && (row = scanner.next()) != null; ) {
        add(row.rawCells());
        if (rows == SAMPLE_EVERY) {
          // Room for the rest at once, with an eighth to spare.
          long expected = (long) lines.length() * scan.getLimit() / rows;
          lines.reserve((int) Math.min(maxBytes, expected + expected / 8));
        }
        if (rows++ % SAMPLE_EVERY == 0) {
          someKeys.add(row.getRow());
        }
        if (rows == scan.getLimit() || lines.length() > maxBytes) {
          stoppedAt = row.getRow();
        }
      }
    }
  }

  private void add(Cell[] row) {
    int keyStart = lines.length();
    CellText.escape(row[0].getRowArray(), row[0].getRowOffset(), row[0].getRowLength(), lines);
    lines.write('\t');
    int keyLength = lines.length() - keyStart;
    for (int i = 0; i < row.length; i++) {
      if (i > 0) {
        lines.write(lines.array(), keyStart, keyLength);
      }
      Cell cell = row[i];
      CellText.escape(cell.getFamilyArray(), cell.getFamilyOffset(), cell.getFamilyLength(), lines);
      lines.write(':');
      CellText.escape(
          cell.getQualifierArray(), cell.getQualifierOffset(), cell.getQualifierLength(), lines);
      lines.write('\t');
      CellText.escape(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength(), lines);
      lines.write('\n');
    }
  }
}
