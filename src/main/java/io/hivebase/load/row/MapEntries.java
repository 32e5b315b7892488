package io.hivebase.load.row;

import io.hivebase.mapping.Printable;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparator;

/** The map entries of the row being built, as numbers of its fields. */
final class MapEntries {
  private final RowLayout layout;
  private Entry[] entries = new Entry[0];
  private int count;
  private byte[] bytes = new byte[0];
  private int[] starts = new int[0];

  MapEntries(RowLayout layout) {
    this.layout = layout;
  }

  void clear() {
    count = 0;
  }

  void add(int slot, int qualifier) {
    if (count == entries.length) {
      entries = Arrays.copyOf(entries, 2 * count + 4);
      for (int i = count; i < entries.length; i++) {
        entries[i] = new Entry();
      }
    }
    Entry entry = entries[count++];
    entry.slot = slot;
    entry.qualifier = qualifier;
    entry.value = -1;
  }

  void setLastValue(int value) {
    entries[count - 1].value = value;
  }

  int count() {
    return count;
  }

  int slot(int entry) {
    return entries[entry].slot;
  }

  int qualifier(int entry) {
    return entries[entry].qualifier;
  }

  /** The value's field, or -1 for NULL. */
  int value(int entry) {
    return entries[entry].value;
  }

  /** Puts the entries in HBase's order, drops the NULL ones, and returns how many are left. */
  int sort(byte[] fieldBytes, int[] fieldStarts) {
    if (count == 0) {
      return 0;
    }
    bytes = fieldBytes;
    starts = fieldStarts;
    Arrays.sort(entries, 0, count, this::compare);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      Entry entry = entries[i];
      if (entry.value < 0) {
        continue;
      }
      if (kept > 0 && compare(entries[kept - 1], entry) == 0) {
        // Maps that overlap may both hold a cell.
        if (compareFields(entries[kept - 1].value, entry.value) == 0) {
          continue;
        }
        throw new InvalidRowException(
            layout.column(entry.slot)
                + ": two values for the cell "
                + Printable.quote(bytes, starts[entry.qualifier], length(entry.qualifier)));
      }
      entries[i] = entries[kept];
      entries[kept++] = entry;
    }
    count = kept;
    return kept;
  }

  /** Compares a sorted entry's cell with a slot's qualifier or prefix. */
  int compareToSlot(int index, int slot) {
    Entry entry = entries[index];
    int order = layout.familyOf(entry.slot) - layout.familyOf(slot);
    if (order != 0) {
      return order;
    }
    byte[] other = layout.column(slot).qualifier();
    return WritableComparator.compareBytes(
        bytes, starts[entry.qualifier], length(entry.qualifier), other, 0, other.length);
  }

  private int compare(Entry a, Entry b) {
    int order = layout.familyOf(a.slot) - layout.familyOf(b.slot);
    return order != 0 ? order : compareFields(a.qualifier, b.qualifier);
  }

  private int compareFields(int a, int b) {
    return WritableComparator.compareBytes(
        bytes, starts[a], length(a), bytes, starts[b], length(b));
  }

  private int length(int field) {
    return starts[field + 1] - starts[field];
  }

  private static final class Entry {
    int slot;
    int qualifier;
    int value;
  }
}
