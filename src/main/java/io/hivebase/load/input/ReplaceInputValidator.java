package io.hivebase.load.input;

import io.hivebase.HivebaseException;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.row.RowSink;
import io.hivebase.load.row.RowSource;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.util.Bytes;

/** Rejects the input of a replace if it lacks a mapped column, which the replace would delete. */
final class ReplaceInputValidator {
  private static final String KEEP_REMEDY =
      "\nTo keep those cells, load without --replace, or map only the input's columns, with"
          + " --columns or another external table.";

  private ReplaceInputValidator() {}

  /** For the formats csv and text, where each file must have a field for every column. */
  static void validateFields(TableMapping mapping, String fileName, Layout layout, Names names) {
    List<Column> missing = getStoredColumns(mapping);
    for (int slot : layout.slots) {
      if (slot != Names.NONE) {
        missing.remove(names.slots().get(slot).column);
      }
    }
    if (!missing.isEmpty()) {
      boolean lacksMap = missing.stream().anyMatch(column -> column.role() == Column.Role.MAP);
      throw createError(
          fileName + (layout.headerLine == 0 ? "" : ":" + layout.headerLine) + ": the file",
          missing,
          lacksMap
              ? "A family map has no field: to replace it, use --format cells or INSERT OVERWRITE."
              : "To replace them, add their fields to the file.");
    }
  }

  /** For the format cells, which has no header: reads until each column has had a record. */
  static void validateCells(TableMapping mapping, RowSource source) throws IOException {
    ColumnTracker tracker = new ColumnTracker(mapping);
    try {
      for (int part = 0; part < source.parts(); part++) {
        source.read(part, tracker);
      }
    } catch (AllColumnsFoundException expected) {
      return;
    }
    // For input without a valid record, the load itself reports the cause.
    if (tracker.recordCount > 0) {
      throw createError(
          tracker.rejectCount == 0
              ? "The input"
              : "Apart from " + tracker.rejectCount + " invalid record(s), the input",
          tracker.missing,
          "To delete them, add one record for each column, with a NULL value.");
    }
  }

  private static List<Column> getStoredColumns(TableMapping mapping) {
    return mapping.columns().stream()
        .filter(column -> column.role() == Column.Role.CELL || column.role() == Column.Role.MAP)
        .collect(Collectors.toList());
  }

  private static HivebaseException createError(String input, List<Column> missing, String remedy) {
    return new HivebaseException(
        input
            + " lacks the mapped column(s) "
            + missing.stream().map(Column::name).collect(Collectors.joining(", "))
            + ", whose cells --replace would delete. Nothing was loaded."
            + KEEP_REMEDY
            + "\n"
            + remedy);
  }

  /** Removes the column of each record from {@code missing}. */
  private static final class ColumnTracker implements RowSink {
    final List<Column> missing;
    long recordCount;
    long rejectCount;

    private final RowLayout layout;
    private final ByteSink rowKey = new ByteSink();

    ColumnTracker(TableMapping mapping) {
      missing = getStoredColumns(mapping);
      layout = new RowLayout(mapping, true);
    }

    @Override
    public void row(long position, byte[] bytes, int offset, int keyLength, int bodyLength) {
      recordCount++;
      rowKey.clear();
      int familyOffset = layout.rowOf(bytes, offset, keyLength, rowKey);
      byte[] family = layout.family(Bytes.toShort(bytes, familyOffset));
      int qualifierOffset = familyOffset + Short.BYTES;
      int qualifierLength = offset + keyLength - qualifierOffset;
      missing.remove(
          layout
              .mapping()
              .owner(family, 0, family.length, bytes, qualifierOffset, qualifierLength));
      if (missing.isEmpty()) {
        throw new AllColumnsFoundException();
      }
    }

    @Override
    public void reject(long position, String reason, String text) {
      rejectCount++;
    }
  }

  /** Stops the read inside a part, which can be a whole compressed file. */
  private static final class AllColumnsFoundException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
