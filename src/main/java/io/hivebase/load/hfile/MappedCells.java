package io.hivebase.load.hfile;

import io.hivebase.load.row.RowLayout;
import io.hivebase.mapping.Column;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Finds the cells that a table already has in the mapped columns, and makes their markers. */
public final class MappedCells {
  private static final byte[] STAMP = Bytes.toBytes("\0hivebase.cleared");

  private MappedCells() {}

  /** A scan of keys alone. It may return unmapped cells too, which {@link #owner} tells. */
  public static Scan scan(RowLayout layout) {
    Scan scan = new Scan().setFilter(new KeyOnlyFilter()).setCacheBlocks(false);
    for (int slot = 0; slot < layout.slotCount(); slot++) {
      if (!layout.isMap(slot)) {
        scan.addColumn(layout.column(slot).family(), layout.column(slot).qualifier());
      }
    }
    // Last, since addFamily drops the family's columns and addColumn would narrow it again.
    for (int slot = 0; slot < layout.slotCount(); slot++) {
      if (layout.isMap(slot)) {
        scan.addFamily(layout.column(slot).family());
      }
    }
    return scan;
  }

  /** What {@link #scan} gives for one row. */
  public static Get get(RowLayout layout, byte[] row) {
    Scan scan = scan(layout);
    Get get = new Get(row).setFilter(scan.getFilter()).setCacheBlocks(false);
    get.getFamilyMap().putAll(scan.getFamilyMap());
    return get;
  }

  /** Whether the cell is an entry of the map in that slot, and no plain column's. */
  public static boolean isEntry(RowLayout layout, int slot, Cell cell) {
    Column map = layout.column(slot);
    Column owner = owner(layout, cell);
    return owner != null
        && owner.role() == Column.Role.MAP
        && CellUtil.matchingFamily(cell, map.family())
        && map.covers(
            cell.getQualifierArray(), cell.getQualifierOffset(), cell.getQualifierLength());
  }

  /** A marker that deletes nothing, and tells other loads when a row's map was replaced. */
  static Cell stamp(byte[] row, Column map, long timestamp) {
    return new KeyValue(row, map.family(), stampName(map), timestamp, KeyValue.Type.DeleteColumn);
  }

  public static byte[] stampName(Column map) {
    return Bytes.add(map.qualifier(), STAMP);
  }

  public static @Nullable Column owner(RowLayout layout, Cell cell) {
    return layout
        .mapping()
        .owner(
            cell.getFamilyArray(),
            cell.getFamilyOffset(),
            cell.getFamilyLength(),
            cell.getQualifierArray(),
            cell.getQualifierOffset(),
            cell.getQualifierLength());
  }

  /** The marker that hides all versions of a cell up to the given time. */
  public static Cell marker(Cell cell, long timestamp) {
    return new KeyValue(
        cell.getRowArray(),
        cell.getRowOffset(),
        cell.getRowLength(),
        cell.getFamilyArray(),
        cell.getFamilyOffset(),
        cell.getFamilyLength(),
        cell.getQualifierArray(),
        cell.getQualifierOffset(),
        cell.getQualifierLength(),
        timestamp,
        KeyValue.Type.DeleteColumn,
        null,
        0,
        0);
  }
}
