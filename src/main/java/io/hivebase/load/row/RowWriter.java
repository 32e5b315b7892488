package io.hivebase.load.row;

import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.Printable;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * Builds packed rows on one thread. Between {@link #begin} and {@link #end} the fields come in any
 * order, and each field's bytes are appended to the returned buffer before the next call. A column
 * that is never named is left out of the row.
 */
public final class RowWriter {
  public static final int MAX_KEY_BYTES = HConstants.MAX_ROW_LENGTH;

  /** HBase's own default limit for a cell with its key. */
  public static final int MAX_CELL_BYTES = 10 << 20;

  public static final int MAX_ROW_BYTES = 64 << 20;

  private static final int LEFT_OUT = -1;
  private static final int CLEARED = -2;
  private static final int MARKED = -3;

  private final RowLayout layout;
  private final RowSink sink;
  private final ByteSink fields = new ByteSink(256);
  private final ByteSink packed = new ByteSink(256);
  private final MapEntries entries;

  /** For each slot its field's number, or one of the negative states. */
  private final int[] slots;

  /** Field n is the bytes from starts[n] to starts[n + 1]. */
  private int[] starts = new int[16];

  private int fieldCount;
  private int keyField;

  private long position;
  private long timestamp;

  private RowWriter(RowLayout layout, RowSink sink) {
    this.layout = layout;
    this.sink = sink;
    slots = new int[layout.slotCount()];
    entries = new MapEntries(layout);
  }

  public static RowWriter rows(TableMapping mapping, RowSink sink) {
    return new RowWriter(new RowLayout(mapping, false), sink);
  }

  /** A writer of single cells: a key, a {@link #qualifier} and, unless NULL, an entry value. */
  public static RowWriter cells(TableMapping mapping, RowSink sink) {
    return new RowWriter(new RowLayout(mapping, true), sink);
  }

  public void begin(long position) {
    this.position = position;
    fields.clear();
    entries.clear();
    Arrays.fill(slots, LEFT_OUT);
    fieldCount = 0;
    keyField = LEFT_OUT;
    timestamp = layout.mapping().putTimestamp();
  }

  public ByteSink key() {
    keyField = openField();
    return fields;
  }

  public ByteSink value(int column) {
    slots[layout.slotOf(column)] = openField();
    return fields;
  }

  /** Clears the column's old value or map. It also takes back a {@link #value} of this row. */
  public void setNull(int column) {
    slots[layout.slotOf(column)] = CLEARED;
  }

  public void emptyMap(int column) {
    setNull(column);
  }

  /** Starts a map entry with its whole qualifier. An entry that gets no value is NULL. */
  public ByteSink qualifier(int column) {
    setNull(column);
    entries.add(layout.slotOf(column), openField());
    return fields;
  }

  public ByteSink entryValue() {

    entries.setLastValue(openField());
    return fields;
  }

  /** Sets the row's timestamp, unless the table fixes one with {@code hbase.put.timestamp}. */
  public void timestamp(long millis) {
    if (millis < 0 || millis == HConstants.LATEST_TIMESTAMP) {
      throw new InvalidRowException("HBase cannot hold the timestamp " + millis);
    }
    if (layout.mapping().putTimestamp() < 0) {
      timestamp = millis;
    }
  }

  private int openField() {
    if (fieldCount + 2 > starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    starts[fieldCount] = fields.length();
    return fieldCount++;
  }

  private int length(int field) {
    return starts[field + 1] - starts[field];
  }

  /** Packs the row and hands it to the sink, or throws {@link InvalidRowException}. */
  public void end() throws IOException {
    starts[fieldCount] = fields.length();
    if (keyField == LEFT_OUT || length(keyField) == 0) {
      throw new InvalidRowException("the row key is empty or NULL");
    }
    checkSize("the row key", length(keyField), MAX_KEY_BYTES);
    checkSize("the row", fields.length(), MAX_ROW_BYTES);
    if (fields.length() > MAX_CELL_BYTES / 2) {
      checkCellSizes();
    }
    packed.clear();
    int keyLength = layout.cells() ? packCell() : packRow();
    sink.row(position, packed.array(), 0, keyLength, packed.length() - keyLength);
  }

  private int packCell() {
    RowLayout.escape(fields.array(), starts[keyField], length(keyField), packed);
    packed.writeShort(layout.familyOf(entries.slot(0)));
    copy(entries.qualifier(0));
    int keyLength = packed.length();
    boolean isNull = entries.value(0) < 0;
    writeHead(isNull ? RowLayout.NULL_CELL : 0);
    if (!isNull) {
      copy(entries.value(0));
    }
    return keyLength;
  }

  private int packRow() {
    copy(keyField);
    int keyLength = packed.length();
    int entryCount = entries.sort(fields.array(), starts);
    writeHead(entryCount > 0 || hasValue() ? 0 : placeMarker());
    int entry = 0;
    for (int slot = 0; slot < slots.length; slot++) {
      if (entry < entryCount) {
        entry = writeEntriesBefore(slot, entry, entryCount);
      }
      int state = slots[slot];
      if (state >= 0) {
        writeVarint(slot << 2 | RowLayout.VALUE);
        writeField(state);
      } else if (state != LEFT_OUT) {
        writeVarint(slot << 2 | (state == CLEARED ? RowLayout.CLEAR : RowLayout.MARKER));
      }
    }
    while (entry < entryCount) {
      writeEntry(entry++);
    }
    return keyLength;
  }

  private int writeEntriesBefore(int slot, int first, int count) {
    int entry = first;
    while (entry < count && entries.compareToSlot(entry, slot) < 0) {
      writeEntry(entry++);
    }
    if (entry < count
        && !layout.isMap(slot)
        && slots[slot] != LEFT_OUT
        && entries.compareToSlot(entry, slot) == 0) {
      // A map shows the cells of the plain columns within it, so a copied row has them twice.
      if (slots[slot] < 0 || !sameBytes(slots[slot], entries.value(entry))) {
        throw new InvalidRowException(
            layout.column(entries.slot(entry))
                + " and "
                + layout.column(slot)
                + " give the cell "
                + Printable.quote(
                    fields.array(),
                    starts[entries.qualifier(entry)],
                    length(entries.qualifier(entry)))
                + " different values");
      }
      entry++;
    }
    return entry;
  }

  private boolean sameBytes(int a, int b) {
    return WritableComparator.compareBytes(
            fields.array(), starts[a], length(a), fields.array(), starts[b], length(b))
        == 0;
  }

  private void writeEntry(int entry) {
    writeVarint(entries.slot(entry) << 2 | RowLayout.ENTRY);
    writeField(entries.qualifier(entry));
    writeField(entries.value(entry));
  }

  private boolean hasValue() {
    for (int state : slots) {
      if (state >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Picks the column that keeps a row without values, and returns the row's flags. */
  private int placeMarker() {
    Column written = firstMarkable(CLEARED);
    Column column = written != null ? written : firstMarkable(LEFT_OUT);
    if (column == null) {
      throw new InvalidRowException(
          "the row has no value, and the table has no column that can keep a row of NULLs");
    }
    slots[layout.slotOf(column.index())] = MARKED;
    return written != null ? 0 : RowLayout.MARKER_IF_ABSENT;
  }

  private @Nullable Column firstMarkable(int state) {
    for (Column column : layout.mapping().columns()) {
      if (column.role() == Column.Role.CELL
          && slots[layout.slotOf(column.index())] == state
          && column.nullCell() != null) {
        return column;
      }
    }
    return null;
  }

  private void writeHead(int flags) {
    if (timestamp < 0) {
      packed.write(flags);
    } else {
      packed.write(flags | RowLayout.TIMED);
      packed.writeLong(timestamp);
    }
  }

  private void writeField(int field) {
    writeVarint(length(field));
    copy(field);
  }

  private void copy(int field) {
    packed.write(fields.array(), starts[field], length(field));
  }

  private void writeVarint(int value) {
    int rest = value;
    while (rest >= 0x80) {
      packed.write(rest | 0x80);
      rest >>>= 7;
    }
    packed.write(rest);
  }

  private void checkCellSizes() {
    for (int slot = 0; slot < slots.length; slot++) {
      if (slots[slot] >= 0) {
        checkCellSize(slot, layout.column(slot).qualifier().length, slots[slot]);
      }
    }
    for (int entry = 0; entry < entries.count(); entry++) {
      checkCellSize(entries.slot(entry), length(entries.qualifier(entry)), entries.value(entry));
    }
  }

  private void checkCellSize(int slot, int qualifierLength, int valueField) {
    Column column = layout.column(slot);
    int valueLength = valueField < 0 ? 0 : length(valueField);
    // Region servers count four bytes more than the client does.
    long size =
        Integer.BYTES
            + KeyValue.KEYVALUE_INFRASTRUCTURE_SIZE
            + KeyValue.KEY_INFRASTRUCTURE_SIZE
            + (long) length(keyField)
            + column.family().length
            + qualifierLength
            + valueLength;
    checkSize(column + ": the cell with its key", size, MAX_CELL_BYTES);
  }

  private static void checkSize(String what, long size, int limit) {
    if (size > limit) {
      throw new InvalidRowException(what + " has " + size + " bytes, and the limit is " + limit);
    }
  }
}
