package io.hivebase.load.hfile;

import io.hivebase.load.row.RowLayout;
import io.hivebase.load.sort.Records;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;

/**
 * Expands rows whose cells depend on what the table holds: a map that shares its family must name
 * each old entry to delete it, and a row that sets nothing needs a marker only if it is new.
 */
final class LookupExpander {
  private static final int BATCH_ROWS = 500;
  private static final int BATCH_BYTES = 4 << 20;

  private final LoadPlan plan;
  private final RowLayout layout;
  private final Connector hbase;
  private final CellFeed out;
  private final RowExpander expander;
  private final boolean sharesFamily;
  private final List<byte[]> batch = new ArrayList<>();
  private final List<Cell> cells = new ArrayList<>();
  private int batchBytes;

  LookupExpander(LoadPlan plan, Connector hbase, CellSink out, Report report) {
    this.plan = plan;
    this.hbase = hbase;
    layout = plan.layout();
    this.out = new CellFeed(layout, out);
    expander = new RowExpander(plan, new Collector(), report);
    sharesFamily = layout.sharingMaps().length > 0;
  }

  /** Takes the record if it needs a look at the table, or must wait behind one that does. */
  boolean offer(byte[] bytes, int record) throws IOException {
    if (batch.isEmpty() && !needsLook(bytes, record)) {
      return false;
    }
    int size = Records.size(bytes, record);
    batch.add(Arrays.copyOfRange(bytes, record, record + size));
    batchBytes += size;
    if (batch.size() == BATCH_ROWS || batchBytes > BATCH_BYTES) {
      flush();
    }
    return true;
  }

  private boolean needsLook(byte[] bytes, int record) {
    int flags = bytes[record + Records.HEADER + Records.keyLength(bytes, record)];
    return sharesFamily || (flags & RowLayout.MARKER_IF_ABSENT) != 0;
  }

  private void flush() throws IOException {
    List<Get> gets = new ArrayList<>();
    for (byte[] record : batch) {
      if (needsLook(record, 0)) {
        gets.add(MappedCells.get(layout, Records.key(record, 0)));
      }
    }
    Result[] found;
    try (Table table = hbase.get().getTable(plan.table().getTableName())) {
      found = table.get(gets);
    }
    int next = 0;
    for (byte[] record : batch) {
      Result old = needsLook(record, 0) ? found[next++] : Result.EMPTY_RESULT;
      expand(record, old.isEmpty() ? new Cell[0] : old.rawCells());
    }
    batch.clear();
    batchBytes = 0;
  }

  private void expand(byte[] record, Cell[] old) throws IOException {
    cells.clear();
    expander.clearedMaps().clear();
    expander.expand(record, 0, false);
    long timestamp = expander.timestamp();
    List<Cell> markers = new ArrayList<>();
    int flags = record[Records.HEADER + Records.keyLength(record, 0)];
    boolean absent = (flags & RowLayout.MARKER_IF_ABSENT) != 0;
    for (Cell cell : old) {
      if (MappedCells.owner(layout, cell) == null) {
        continue;
      }
      if (inClearedMap(cell) && timestamp > 0) {
        markers.add(MappedCells.marker(cell, timestamp - 1));
      } else if (absent) {
        absent = isDeleted(cell);
      }
    }
    if (absent) {
      cells.clear();
      expander.expand(record, 0, true);
    }
    cells.addAll(markers);
    byte[] row = Records.key(record, 0);
    expander.clearedMaps().stream()
        .forEach(slot -> cells.add(MappedCells.stamp(row, layout.column(slot), timestamp)));
    cells.sort(CellComparator.getInstance());
    for (Cell cell : cells) {
      out.add(cell);
    }
  }

  private boolean inClearedMap(Cell cell) {
    BitSet cleared = expander.clearedMaps();
    for (int slot = cleared.nextSetBit(0); slot >= 0; slot = cleared.nextSetBit(slot + 1)) {
      if (MappedCells.isEntry(layout, slot, cell)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the row's own markers, which are all that a row without values has, hide the cell. */
  private boolean isDeleted(Cell cell) {
    for (Cell marker : cells) {
      if (marker.getType() == Cell.Type.DeleteFamily
          ? CellUtil.matchingFamily(marker, cell)
          : CellUtil.matchingColumn(marker, cell)) {
        return true;
      }
    }
    return false;
  }

  void finish() throws IOException {
    if (!batch.isEmpty()) {
      flush();
    }
    expander.finish();
  }

  private final class Collector implements CellSink {
    private byte[] row = new byte[0];

    @Override
    public void row(byte[] bytes, int offset, int length) {
      row = Arrays.copyOfRange(bytes, offset, offset + length);
    }

    @Override
    public void cell(
        int family,
        byte[] qualifier,
        int qualifierOffset,
        int qualifierLength,
        long timestamp,
        byte type,
        byte[] value,
        int valueOffset,
        int valueLength) {
      byte[] name = layout.family(family);
      cells.add(
          new KeyValue(
              row,
              0,
              row.length,
              name,
              0,
              name.length,
              qualifier,
              qualifierOffset,
              qualifierLength,
              timestamp,
              KeyValue.Type.codeToType(type),
              value,
              valueOffset,
              valueLength));
    }
  }
}
