package io.hivebase.load.hfile;

import io.hivebase.load.row.RowFailure;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.sort.Records;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Printable;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.util.Bytes;

/** Turns packed rows into cells, and into the delete markers that need no look at the table. */
final class RowExpander {
  private static final byte PUT = KeyValue.Type.Put.getCode();
  private static final byte DELETE_COLUMN = KeyValue.Type.DeleteColumn.getCode();
  private static final byte DELETE_FAMILY = KeyValue.Type.DeleteFamily.getCode();
  private static final byte[] NONE = new byte[0];

  private final LoadPlan plan;
  private final RowLayout layout;
  private final CellSink out;
  private final Report report;
  private final long loadTime;
  private final byte[][] qualifiers;
  private final long[] oldest;
  private final BitSet clearedMaps = new BitSet();
  private final ByteSink unescaped = new ByteSink();
  private byte[] currentRow = NONE;
  private long cells;
  private long skippedDeletes;

  private byte[] bytes = NONE;
  private int record;
  private int at;
  private long timestamp;

  RowExpander(LoadPlan plan, CellSink out, Report report) {
    this.plan = plan;
    this.out = out;
    this.report = report;
    layout = plan.layout();
    loadTime = plan.options().timestamp();
    qualifiers = new byte[layout.slotCount()][];
    Arrays.setAll(qualifiers, slot -> layout.column(slot).qualifier());
    oldest = new long[layout.familyCount()];
    Arrays.fill(oldest, Long.MAX_VALUE);
  }

  /** Writes a record's cells. Without {@code absent}, a marker that waits on that is left out. */
  void expand(byte[] recordBytes, int recordOffset, boolean absent) throws IOException {
    bytes = recordBytes;
    record = recordOffset;
    int key = record + Records.HEADER;
    int keyLength = Records.keyLength(bytes, record);
    at = key + keyLength;
    int end = at + Records.bodyLength(bytes, record);
    int flags = bytes[at++];
    timestamp = loadTime;
    if ((flags & RowLayout.TIMED) != 0) {
      timestamp = Bytes.toLong(bytes, at);
      at += Long.BYTES;
    }
    if (layout.cells()) {
      expandCell(key, keyLength, flags, end);
      return;
    }
    out.row(bytes, key, keyLength);
    while (at < end) {
      int item = readVarint();
      int slot = item >>> 2;
      if ((item & 3) == RowLayout.VALUE) {
        int length = readVarint();
        byte[] qualifier = qualifiers[slot];
        put(layout.familyOf(slot), qualifier, 0, qualifier.length, bytes, at, length);
        at += length;
      } else if ((item & 3) == RowLayout.ENTRY) {
        expandEntry(slot);
      } else if ((item & 3) == RowLayout.CLEAR) {
        clear(slot, end);
      } else if ((flags & RowLayout.MARKER_IF_ABSENT) == 0) {
        mark(slot);
        clear(slot, end);
      } else if (absent) {
        mark(slot);
        skippedDeletes += plan.omitsMarkers() ? 1 : 0;
      }
    }
  }

  /** The maps whose old entries only the table can name, gathered since the caller cleared it. */
  BitSet clearedMaps() {
    return clearedMaps;
  }

  /** The time of the last record. */
  long timestamp() {
    return timestamp;
  }

  private void expandEntry(int slot) throws IOException {
    int qualifierLength = readVarint();
    int qualifier = at;
    at += qualifierLength;
    int length = readVarint();
    put(layout.familyOf(slot), bytes, qualifier, qualifierLength, bytes, at, length);
    at += length;
  }

  private void expandCell(int key, int keyLength, int flags, int end) throws IOException {
    unescaped.clear();
    int rest = layout.rowOf(bytes, key, keyLength, unescaped);
    if (!Bytes.equals(currentRow, 0, currentRow.length, unescaped.array(), 0, unescaped.length())) {
      currentRow = unescaped.toByteArray();
      out.row(currentRow, 0, currentRow.length);
    }
    int family = Bytes.toShort(bytes, rest);
    int qualifierLength = key + keyLength - rest - 2;
    if ((flags & RowLayout.NULL_CELL) == 0) {
      put(family, bytes, rest + 2, qualifierLength, bytes, at, end - at);
    } else {
      delete(family, bytes, rest + 2, qualifierLength, DELETE_COLUMN);
    }
  }

  private void mark(int slot) throws IOException {
    byte[] marker = Objects.requireNonNull(layout.column(slot).nullCell());
    byte[] qualifier = qualifiers[slot];
    put(layout.familyOf(slot), qualifier, 0, qualifier.length, marker, 0, marker.length);
  }

  private void clear(int slot, int end) throws IOException {
    if (!layout.isMap(slot)) {
      delete(layout.familyOf(slot), qualifiers[slot], 0, qualifiers[slot].length, DELETE_COLUMN);
    } else if (layout.ownsFamily(slot)) {
      // The family's marker has the empty qualifier, and sorts after a newer cell that has it too.
      int next = at;
      if (at < end && readVarint() == (slot << 2 | RowLayout.ENTRY) && bytes[at] == 0) {
        expandEntry(slot);
      } else {
        at = next;
      }
      delete(layout.familyOf(slot), NONE, 0, 0, DELETE_FAMILY);
    } else if (plan.omitsMarkers()) {
      skippedDeletes++;
    } else {
      clearedMaps.set(slot);
    }
  }

  private void put(
      int family,
      byte[] qualifier,
      int qualifierOffset,
      int qualifierLength,
      byte[] value,
      int valueOffset,
      int valueLength)
      throws IOException {
    if (timestamp < oldest[family]) {
      oldest[family] = timestamp;
      checkTimeToLive(plan.family(family));
    }
    out.cell(
        family,
        qualifier,
        qualifierOffset,
        qualifierLength,
        timestamp,
        PUT,
        value,
        valueOffset,
        valueLength);
    cells++;
  }

  private void delete(int family, byte[] qualifier, int offset, int length, byte type)
      throws IOException {
    // A row with a time of its own must hide older cells that any load brings, however late.
    if (plan.omitsMarkers() && timestamp == loadTime) {
      skippedDeletes++;
    } else if (timestamp > 0) {
      out.cell(family, qualifier, offset, length, timestamp - 1, type, NONE, 0, 0);
    }
  }

  private void checkTimeToLive(ColumnFamilyDescriptor family) {
    long life = family.getTimeToLive() * 1000L;
    if (family.getTimeToLive() == HConstants.FOREVER
        || life < 0
        || family.getMinVersions() > 0
        || timestamp > Long.MAX_VALUE - life) {
      return;
    }
    report.expiresAt(timestamp + life);
    if (timestamp + life <= System.currentTimeMillis()) {
      byte[] row = layout.rowOf(Records.key(bytes, record));
      throw RowFailure.refusal(
          Records.origin(bytes, record),
          "row "
              + Printable.quote(row, 0, row.length)
              + " has the time "
              + Instant.ofEpochMilli(timestamp)
              + ", which is past the TTL of family "
              + family.getNameAsString()
              + " ("
              + family.getTimeToLive()
              + " s), so HBase would drop its cells",
          "Give timestamps in milliseconds, leave such rows out, or raise the TTL.");
    }
  }

  private int readVarint() {
    int value = bytes[at++];
    return value >= 0 ? value : readLongerVarint(value & 0x7F);
  }

  private int readLongerVarint(int lowBits) {
    int value = lowBits;
    for (int shift = 7; ; shift += 7) {
      int next = bytes[at++];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  void finish() {
    report.add(Report.Count.CELLS, cells);
    report.add(Report.Count.SKIPPED_DELETES, skippedDeletes);
  }
}
