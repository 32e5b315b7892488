package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.load.row.RowWriter;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The formats csv and text: one record is one row. */
final class RowEncoder implements RecordEncoder {
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?");

  private final Layout layout;
  private final Names names;
  private final boolean keepOnNull;
  private final ByteSink scratch = new ByteSink();

  // Each of these arrays holds numbers of fields.
  private final int[] keys;
  private final int[] cells;
  private final int[] timestamps;
  private final int[] unnamed;

  /** By field. */
  private final SlotEncoder[] encoders;

  /** The last field's name: only a record that ends in it can be a header. */
  private final byte[] lastName;

  RowEncoder(Layout layout, Names names, InputOptions options) {
    this.layout = layout;
    this.names = names;
    this.keepOnNull = options.keepOnNull;
    Spelling spelling = options.spelling();
    List<Slot> slots = names.slots();
    encoders = new SlotEncoder[layout.slots.length];
    for (int field = 0; field < encoders.length; field++) {
      if (layout.slots[field] != Names.NONE) {
        encoders[field] = new SlotEncoder(slots.get(layout.slots[field]), options, spelling);
      }
    }
    keys = fieldsOf(Column.Role.KEY);
    cells = fieldsOf(Column.Role.CELL);
    timestamps = fieldsOf(Column.Role.TIMESTAMP);
    unnamed = IntStream.range(0, encoders.length).filter(i -> encoders[i] == null).toArray();
    lastName =
        (layout.headerLine == 0 ? "" : layout.header.get(encoders.length - 1)).getBytes(UTF_8);
  }

  private int[] fieldsOf(Column.Role role) {
    return IntStream.range(0, encoders.length)
        .filter(field -> encoders[field] != null && encoders[field].slot.column.role() == role)
        .boxed()
        .sorted(Comparator.comparingInt(field -> layout.slots[field]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  @Override
  public boolean encode(RecordReader record, RowWriter row) throws BadRecord {
    Fields fields = record.fields();
    if (fields.count() < encoders.length || fields.usedCount() > encoders.length) {
      throw wrongWidth(record);
    }
    if (lastName.length > 0 && fields.is(encoders.length - 1, lastName) && isHeader(fields)) {
      return false;
    }

    ByteSink key = row.key();
    for (int field : keys) {
      if (!encoders[field].write(fields, field, key)) {
        throw encoders[field].nullKey();
      }
    }
    for (int field : cells) {
      SlotEncoder encoder = encoders[field];
      if (keepOnNull) {
        scratch.clear();
        if (encoder.write(fields, field, scratch)) {
          row.value(encoder.column).write(scratch.array(), 0, scratch.length());
        }
      } else if (!encoder.write(fields, field, row.value(encoder.column))) {
        row.setNull(encoder.column);
      }
    }
    for (int field : timestamps) {
      long millis = encoders[field].millis(fields, field);
      if (millis != -1) {
        row.timestamp(millis);
      }
    }
    for (int field : unnamed) {
      if (!fields.isBlank(field)) {
        throw BadRecord.of("field " + (field + 1) + " has a value, but no name in the header");
      }
    }
    return true;
  }

  @Override
  public boolean isCalledTotal(Fields fields) {
    if (layout.headerLine == 0 || fields.length(0) < 5 || fields.length(0) > 12) {
      return false;
    }
    byte first = fields.bytes()[fields.start(0)];
    byte second = fields.bytes()[fields.start(0) + 1];
    boolean may =
        (first == 'T' && (second | 0x20) == 'o') || (first == 'G' && (second | 0x20) == 'r');
    return may && TOTAL.matcher(fields.text(0)).matches();
  }

  /** Files that were joined end to end have their headers among the rows. */
  private boolean isHeader(Fields fields) {
    for (int field = 0; field < encoders.length; field++) {
      // A byte-order mark in mid-file hides the first quote from the parser.
      String name = fields.text(field).replace("\"", "");
      if (!Names.fold(name).equals(Names.fold(layout.header.get(field)))) {
        return false;
      }
    }
    return true;
  }

  private BadRecord wrongWidth(RecordReader record) {
    int count =
        Math.max(record.fields().usedCount(), Math.min(record.fields().count(), encoders.length));
    String reason =
        String.format(
            "the line has %d field%s, but the %s",
            count,
            count == 1 ? "" : "s",
            layout.headerLine > 0
                ? "header has " + encoders.length
                : "table takes " + encoders.length + " (" + names + ")");
    return BadRecord.of(reason + layout.dialect.hint(record.text(), count));
  }
}
