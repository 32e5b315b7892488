package io.hivebase.handler.read;

import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** Decodes the wanted columns of each row into one reused array. The others stay NULL. */
final class RowDecoder {
  private final RowSchema schema;
  private final TableMapping mapping;
  private final @Nullable Object[] row;
  private final List<Column> custom = new ArrayList<>();
  private final CellCursor cursor = new CellCursor();

  /** In the order of their cells in a row. */
  private final Plain[] plain;

  private final MapReader[] maps;
  private @Nullable CellReader key;
  private @Nullable Column timestamp;

  /** Tried before all columns are searched: most rows start alike. */
  private @Nullable Column lastOwner;

  /** A wanted column of one cell. */
  private static final class Plain {
    final Column column;
    final byte[] family;
    final byte[] qualifier;
    final CellReader reader;

    /** Where the cell was in the last row that had it. In a dense table it is always there. */
    int lastPlace;

    Plain(Column column, CellReader reader) {
      this.column = column;
      this.reader = reader;
      family = column.family();
      qualifier = column.qualifier();
    }
  }

  RowDecoder(RowSchema schema, List<Column> wanted) throws IOException {
    this.schema = schema;
    mapping = schema.mapping();
    row = new Object[mapping.columns().size()];
    List<Plain> cells = new ArrayList<>();
    List<MapReader> families = new ArrayList<>();
    try {
      for (Column column : wanted) {
        if (column.custom()) {
          custom.add(column);
        } else if (column.role() == Column.Role.KEY) {
          key = schema.readers().of(column);
        } else if (column.role() == Column.Role.TIMESTAMP) {
          timestamp = column;
        } else if (column.role() == Column.Role.MAP) {
          families.add(schema.readers().ofMap(column));
        } else {
          cells.add(new Plain(column, schema.readers().of(column)));
        }
      }
    } catch (SerDeException e) {
      throw new IOException(e.getMessage(), e);
    }
    cells.sort(
        Comparator.comparing((Plain cell) -> cell.family, Bytes.BYTES_COMPARATOR)
            .thenComparing(cell -> cell.qualifier, Bytes.BYTES_COMPARATOR));
    plain = cells.toArray(new Plain[0]);
    maps = families.toArray(new MapReader[0]);
  }

  @Nullable Object[] row() {
    return row;
  }

  /** Returns false for an HBase row with no mapped cell, which is no row of the table. */
  boolean decode(List<Cell> cells) throws IOException {
    boolean found = readPlain(cells);
    for (MapReader map : maps) {
      found |= readMap(map, cells);
    }
    for (int i = 0; !found && i < cells.size(); i++) {
      found = isMapped(cells.get(i));
    }
    if (!found) {
      return false;
    }
    if (key != null) {
      Cell first = cells.get(0);
      read(
          mapping.key(),
          key,
          first,
          first.getRowArray(),
          first.getRowOffset(),
          first.getRowLength());
    }
    if (timestamp != null) {
      readTimestamp(timestamp, cells);
    }
    if (!custom.isEmpty()) {
      readCustom(cells);
    }
    return true;
  }

  /** Walks the cells and the columns side by side, as both are sorted. */
  private boolean readPlain(List<Cell> cells) {
    boolean found = false;
    int next = 0;
    for (Plain wanted : plain) {
      int order = 1;
      if (wanted.lastPlace > next && wanted.lastPlace < cells.size()) {
        order = compare(cells.get(wanted.lastPlace), wanted);
        next = order <= 0 ? wanted.lastPlace : next;
      }
      while (order != 0 && next < cells.size() && (order = compare(cells.get(next), wanted)) < 0) {
        next++;
      }
      if (order == 0) {
        found = true;
        wanted.lastPlace = next;
        read(
            wanted.column,
            wanted.reader,
            cells.get(next++),
            cursor.bytes(),
            cursor.valueOffset(),
            cursor.valueLength());
      } else {
        row[wanted.column.index()] = null;
      }
    }
    return found;
  }

  private int compare(Cell cell, Plain wanted) {
    cursor.moveTo(cell);
    return cursor.compareTo(wanted.family, wanted.qualifier);
  }

  private boolean readMap(MapReader map, List<Cell> cells) {
    Column column = map.column();
    row[column.index()] = map.reset();
    boolean found = false;
    for (int i = 0; i < cells.size(); i++) {
      cursor.moveTo(cells.get(i));
      if (cursor.isOf(column)) {
        found = true;
        try {
          map.add(cursor);
        } catch (BadValueException e) {
          unreadable(column, cells.get(i), e);
        }
      }
    }
    return found;
  }

  private void read(
      Column column, CellReader reader, Cell cell, byte[] bytes, int offset, int length) {
    try {
      row[column.index()] = reader.read(bytes, offset, length);
    } catch (BadValueException e) {
      row[column.index()] = null;
      unreadable(column, cell, e);
    }
  }

  private void unreadable(Column column, Cell cell, BadValueException cause) {
    if (!mapping.unreadableIsNull()) {
      throw column.unreadable(cell.getRowArray(), cell.getRowOffset(), cell.getRowLength(), cause);
    }
  }

  /** The newest of the row's mapped cells, whichever of them the query selects. */
  private void readTimestamp(Column column, List<Cell> cells) {
    long newest = Long.MIN_VALUE;
    for (Cell cell : cells) {
      if (cell.getTimestamp() > newest && isMapped(cell)) {
        newest = cell.getTimestamp();
      }
    }
    row[column.index()] =
        column.type().kind() == ColumnType.Kind.BIGINT
            ? new LongWritable(newest)
            : new TimestampWritableV2(Timestamp.ofEpochMilli(newest));
  }

  private void readCustom(List<Cell> cells) throws IOException {
    try {
      Object stock = schema.getStockSerDe().deserializeRow(cells);
      // It is the row's inspector that decodes Avro.
      StructObjectInspector inspector = schema.getStockSerDe().getRowInspector();
      for (Column column : custom) {
        row[column.index()] =
            inspector.getStructFieldData(
                stock, inspector.getAllStructFieldRefs().get(column.index()));
      }
    } catch (SerDeException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private boolean isMapped(Cell cell) {
    cursor.moveTo(cell);
    if (lastOwner != null && cursor.isOf(lastOwner)) {
      return true;
    }
    Column owner = cursor.owner(mapping);
    lastOwner = owner == null ? lastOwner : owner;
    return owner != null;
  }
}
