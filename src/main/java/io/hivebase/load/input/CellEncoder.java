package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.load.row.RowWriter;
import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.FieldEncoder;
import io.hivebase.mapping.Printable;
import io.hivebase.mapping.Spelling;
import io.hivebase.mapping.TableMapping;

/**
 * The format cells: the key's fields, then {@code family:qualifier} in one field or two, then the
 * value. With no types from Hive all three are raw bytes.
 */
final class CellEncoder implements RecordEncoder {
  private final CellNames cellNames;
  private final Dialect dialect;
  private final InputOptions options;
  private final byte[] nullText;
  private final SlotEncoder[] keys;

  // By column.
  private final FieldEncoder[] values;
  private final FieldEncoder[] mapKeys;

  private final ByteSink scratch = new ByteSink();
  private final ByteSink encoded = new ByteSink();
  private boolean escaped;

  // The field last unescaped.
  private byte[] plain = new byte[0];
  private int plainStart;
  private int plainLength;

  CellEncoder(TableMapping mapping, Dialect dialect, Names names, InputOptions options) {
    this.cellNames = new CellNames(mapping);
    this.dialect = dialect;
    this.options = options;
    this.nullText = options.nullText.getBytes(UTF_8);
    Spelling spelling = options.spelling();
    keys =
        names.slots().stream()
            .filter(Slot::isKey)
            .map(slot -> new SlotEncoder(slot, options, spelling))
            .toArray(SlotEncoder[]::new);
    values = new FieldEncoder[mapping.columns().size()];
    mapKeys = new FieldEncoder[values.length];
    for (Column column : mapping.columns()) {
      if (column.role() == Column.Role.MAP) {
        mapKeys[column.index()] = FieldEncoder.of(column.mapKeyCodec(), spelling);
      }
      if (column.role() == Column.Role.MAP || column.role() == Column.Role.CELL) {
        values[column.index()] = FieldEncoder.of(column.codec(), spelling);
      }
    }
  }

  @Override
  public boolean encode(RecordReader record, RowWriter row) throws BadRecord {
    Fields fields = record.fields();
    byte[] bytes = fields.bytes();
    int name = keys.length;
    if (fields.count() < name + 2) {
      throw wrongWidth(record);
    }
    int family = fields.start(name);
    int end = family + fields.length(name);
    int colon = family;
    while (colon < end && bytes[colon] != ':') {
      colon++;
    }
    int value = colon < end ? name + 1 : name + 2;
    if (fields.count() <= value || fields.usedCount() > value + 1) {
      throw wrongWidth(record);
    }
    Column column =
        cellNames.find(
            bytes,
            family,
            colon,
            colon < end ? colon + 1 : fields.start(name + 1),
            fields.start(value - 1) + fields.length(value - 1));
    escaped = record.hasEscape();
    writeKey(fields, row.key());
    try {
      writeQualifier(column, row.qualifier(column.index()));
      boolean set = !fields.is(value, nullText) && writeValue(column, fields, value, row);
      return set || !options.keepOnNull;
    } catch (BadValueException e) {
      throw BadRecord.of(column + ": " + e.getMessage());
    }
  }

  private void writeKey(Fields fields, ByteSink key) throws BadRecord {
    for (int field = 0; field < keys.length; field++) {
      if (fields.is(field, nullText)) {
        throw keys[field].nullKey();
      }
      unescape(fields, field);
      if (options.untyped) {
        key.write(plain, plainStart, plainLength);
      } else if (!keys[field].write(plain, plainStart, plainLength, key)) {
        throw keys[field].nullKey();
      }
    }
  }

  private void writeQualifier(Column column, ByteSink out) throws BadRecord {
    byte[] qualifier = cellNames.qualifier();
    if (options.untyped || column.role() != Column.Role.MAP) {
      out.write(qualifier);
      return;
    }
    int prefix = column.hiddenPrefixLength();
    int start = out.length();
    out.write(qualifier, 0, prefix);
    if (!mapKeys[column.index()].encode(qualifier, prefix, qualifier.length - prefix, out)
        || !column.covers(out.array(), start, out.length() - start)) {
      throw BadRecord.of(
          column + ": the qualifier " + Printable.quote(qualifier) + " is no key of this map");
    }
  }

  private boolean writeValue(Column column, Fields fields, int field, RowWriter row)
      throws BadRecord {
    unescape(fields, field);
    if (options.untyped) {
      row.entryValue().write(plain, plainStart, plainLength);
      return true;
    }
    encoded.clear();
    if (!values[column.index()].encode(plain, plainStart, plainLength, encoded)) {
      return false;
    }
    row.entryValue().write(encoded.array(), 0, encoded.length());
    return true;
  }

  private void unescape(Fields fields, int field) throws BadRecord {
    plain = fields.bytes();
    plainStart = fields.start(field);
    plainLength = fields.length(field);
    if (escaped) {
      scratch.clear();
      Escapes.unescape(plain, plainStart, plainStart + plainLength, scratch);
      plain = scratch.array();
      plainStart = 0;
      plainLength = scratch.length();
    }
  }

  private BadRecord wrongWidth(RecordReader record) {
    return BadRecord.of(
        "the line is not "
            + (keys.length == 1 ? "a key" : keys.length + " key fields")
            + ", family:qualifier and a value"
            + dialect.hint(record.text(), record.fields().count()));
  }
}
