package io.hivebase.load.row;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.WritableComparator;

/**
 * What packed rows refer to by number: the mapping's families and columns, in HBase's order.
 *
 * <p>A packed row is a sort key and a body. The sort key is the row key. In a load of single cells
 * it is the row key with each 00 written as 00 FF, then 00 00, the family's number in two bytes and
 * the qualifier, so that no row needs to fit in memory.
 *
 * <p>The body is a byte of flags, a timestamp if flagged, and then the items in HBase's order, or
 * the single cell's value. An item opens with the varint {@code slot << 2 | kind}; lengths are
 * varints too. Equal rows have equal bytes.
 */
public final class RowLayout {
  /** Flag: eight bytes of timestamp follow. */
  public static final int TIMED = 1;

  /** Flag: the row's marker is wanted only if the table has no other cell of the row. */
  public static final int MARKER_IF_ABSENT = 2;

  /** Flag: the single cell is NULL. */
  public static final int NULL_CELL = 4;

  /** Item: a value follows. */
  public static final int VALUE = 0;

  /** Item: the old value, or the old map, goes. */
  public static final int CLEAR = 1;

  /** Item: a map's qualifier and value follow. */
  public static final int ENTRY = 2;

  /** Item: the column holds the cell that keeps a row of NULLs. */
  public static final int MARKER = 3;

  private final TableMapping mapping;
  private final boolean cells;
  private final byte[][] families;
  private final Column[] slots;
  private final int[] slotOfColumn;
  private final int[] familyOfSlot;
  private final int[] sharingMaps;

  /** With {@code cells}, each record is one cell and not a row. */
  public RowLayout(TableMapping mapping, boolean cells) {
    this.mapping = mapping;
    this.cells = cells;
    families =
        mapping.families().stream()
            .map(family -> family.getBytes(StandardCharsets.UTF_8))
            .sorted(RowLayout::compare)
            .toArray(byte[][]::new);
    List<Column> stored = new ArrayList<>();
    for (Column column : mapping.columns()) {
      if (column.role() == Column.Role.CELL || column.role() == Column.Role.MAP) {
        stored.add(column);
      }
    }
    stored.sort(
        Comparator.comparing(Column::family, RowLayout::compare)
            .thenComparing(Column::qualifier, RowLayout::compare)
            .thenComparing(column -> column.role() != Column.Role.MAP));
    slots = stored.toArray(new Column[0]);
    slotOfColumn = new int[mapping.columns().size()];
    Arrays.fill(slotOfColumn, -1);
    familyOfSlot = new int[slots.length];
    for (int slot = 0; slot < slots.length; slot++) {
      slotOfColumn[slots[slot].index()] = slot;
      familyOfSlot[slot] = Arrays.binarySearch(families, slots[slot].family(), RowLayout::compare);
      if (slot > 0 && sameCell(slot - 1, slot)) {
        throw new HivebaseException(
            "Cannot write to this table: "
                + slots[slot - 1]
                + " and "
                + slots[slot]
                + " are both mapped to "
                + slots[slot].entry()
                + ". Correct the mapping.");
      }
    }
    sharingMaps =
        IntStream.range(0, slots.length).filter(slot -> isMap(slot) && !ownsFamily(slot)).toArray();
  }

  /** Not by HBase's Bytes: the tasks of an INSERT have no jar of HBase's. */
  private static int compare(byte[] a, byte[] b) {
    return WritableComparator.compareBytes(a, 0, a.length, b, 0, b.length);
  }

  private boolean sameCell(int a, int b) {
    return !isMap(a)
        && !isMap(b)
        && familyOfSlot[a] == familyOfSlot[b]
        && Arrays.equals(slots[a].qualifier(), slots[b].qualifier());
  }

  public TableMapping mapping() {
    return mapping;
  }

  public boolean cells() {
    return cells;
  }

  public int familyCount() {
    return families.length;
  }

  public byte[] family(int number) {
    return families[number];
  }

  public int slotCount() {
    return slots.length;
  }

  public Column column(int slot) {
    return slots[slot];
  }

  public boolean isMap(int slot) {
    return slots[slot].role() == Column.Role.MAP;
  }

  public int familyOf(int slot) {
    return familyOfSlot[slot];
  }

  /** Whether the slot is a map that has a whole family to itself. */
  public boolean ownsFamily(int slot) {
    return isMap(slot)
        && slots[slot].qualifier().length == 0
        && (slot + 1 == slots.length || familyOfSlot[slot + 1] != familyOfSlot[slot]);
  }

  /** The slots of the maps that share their family, and so have no marker that clears them. */
  public int[] sharingMaps() {
    return sharingMaps;
  }

  int slotOf(int column) {
    return slotOfColumn[column];
  }

  /** Appends the row key within a sort key, and returns the offset of what follows it. */
  public int rowOf(byte[] key, int offset, int length, ByteSink row) {
    if (!cells) {
      row.write(key, offset, length);
      return offset + length;
    }
    int at = offset;
    while (key[at] != 0 || key[at + 1] != 0) {
      row.write(key[at]);
      at += key[at] == 0 ? 2 : 1;
    }
    return at + 2;
  }

  public byte[] rowOf(byte[] key) {
    ByteSink row = new ByteSink(key.length);
    rowOf(key, 0, key.length, row);
    return row.toByteArray();
  }

  /** The least sort key of a row. */
  public byte[] firstKeyOf(byte[] row) {
    if (!cells) {
      return row;
    }
    ByteSink key = new ByteSink();
    escape(row, 0, row.length, key);
    return key.toByteArray();
  }

  static void escape(byte[] row, int offset, int length, ByteSink key) {
    byte[] out = key.reserve(2 * length + 2);
    int at = key.length();
    for (int i = offset; i < offset + length; i++) {
      out[at++] = row[i];
      if (row[i] == 0) {
        out[at++] = (byte) 0xFF;
      }
    }
    out[at++] = 0;
    out[at++] = 0;
    key.setLength(at);
  }
}
