package io.hivebase.mapping;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An array, map or struct in one cell. As a {@link Value} it is the cell's bytes, with every item
 * checked. To write one item by item, call {@link #beginItem}, the item's codec and {@link
 * #endItem}, or {@link #nullItem}, for each, and then {@link #end}. A map's items are its keys and
 * values in turn.
 */
public abstract class NestedCodec extends Codec {
  private final List<Codec> fields;
  final TextFormat format;
  final byte separator;

  NestedCodec(
      ColumnType type,
      boolean binary,
      byte @Nullable [] nulls,
      List<Codec> fields,
      TextFormat format,
      int level) {
    super(type, binary, nulls);
    this.fields = Collections.unmodifiableList(fields);
    this.format = format;
    separator = format.separator(level);
  }

  /** The codecs of the type's children. */
  public final List<Codec> fields() {
    return fields;
  }

  public final byte separator() {
    return separator;
  }

  /** Writes what goes before an item, and returns where the item starts. */
  public int beginItem(int index, ByteSink out) {
    if (index > 0) {
      out.write(separator);
    }
    return out.length();
  }

  /** Refuses an item that would read back as several. */
  public void endItem(int index, int start, ByteSink out) {
    refuse(separator, start, out);
  }

  /** Writes a NULL as item {@code index} of {@code count}. */
  public void nullItem(int index, int count, ByteSink out) {
    int start = beginItem(index, out);
    // Hive's handler writes nothing, which is kept wherever it reads back as NULL.
    boolean alone = count == 1 && type().kind() == ColumnType.Kind.ARRAY;
    if (alone || !fields.get(index % fields.size()).emptyIsNull()) {
      out.write(format.nullSequence);
    }
    endItem(index, start, out);
  }

  /** Refuses the value of {@code count} items from {@code start} on if it reads as another. */
  public void end(int count, int start, ByteSink out) {
    if (count > 0 && out.length() == start && type().kind() != ColumnType.Kind.STRUCT) {
      throw new BadValueException(
          "one empty item is stored as no bytes, so it would read back as no item at all");
    }
    refuseNullSequence(out, start);
  }

  final void refuse(byte delimiter, int start, ByteSink out) {
    if (format.find(delimiter, out.array(), start, out.length()) < out.length()) {
      throw new BadValueException(
          Printable.quote(out.array(), start, out.length() - start)
              + " holds the separator "
              + Printable.quote(new byte[] {delimiter})
              + "; give the table another separator, or an escape character with escape.delim");
    }
  }

  @Override
  final void write(Value value, ByteSink out) {
    out.write(value.array(), value.offset(), value.length());
  }
}
