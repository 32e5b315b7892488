package io.hivebase.load.hfile;

import io.hivebase.load.row.RowLayout;
import java.io.IOException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;

/** Passes HBase's own cells, in its order, to a {@link CellSink}. */
public final class CellFeed {
  private final RowLayout layout;
  private final CellSink out;
  private byte[] row = new byte[0];

  public CellFeed(RowLayout layout, CellSink out) {
    this.layout = layout;
    this.out = out;
  }

  public void add(Cell cell) throws IOException {
    if (!CellUtil.matchingRows(cell, row)) {
      row = CellUtil.cloneRow(cell);
      out.row(row, 0, row.length);
    }
    int family = 0;
    while (!CellUtil.matchingFamily(cell, layout.family(family))) {
      family++;
    }
    out.cell(
        family,
        cell.getQualifierArray(),
        cell.getQualifierOffset(),
        cell.getQualifierLength(),
        cell.getTimestamp(),
        cell.getType().getCode(),
        cell.getValueArray(),
        cell.getValueOffset(),
        cell.getValueLength());
  }
}
