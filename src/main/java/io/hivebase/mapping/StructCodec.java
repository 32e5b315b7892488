package io.hivebase.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** STRUCT: fields between separators or, for a binary key, end to end. */
public final class StructCodec extends NestedCodec {
  private final Codec[] codecs;

  StructCodec(
      ColumnType type,
      boolean binary,
      byte @Nullable [] nulls,
      List<Codec> fields,
      TextFormat format,
      int level) {
    super(type, binary, nulls, fields, format, level);
    codecs = fields.toArray(new Codec[0]);
  }

  @Override
  public int width() {
    int sum = 0;
    for (Codec field : codecs) {
      if (field.width() < 0) {
        return -1;
      }
      sum += field.width();
    }
    return sum;
  }

  /**
   * Reads a row key into one value for each field. Fields that a delimited key lacks are NULL.
   *
   * @return true, as a key is never NULL
   */
  public boolean decodeFields(byte[] bytes, int offset, int length, Value[] into) {
    int at = offset;
    for (int i = 0; i < codecs.length; i++) {
      at = readField(i, bytes, offset, at, offset + length, into[i]);
    }
    return true;
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    int at = offset;
    for (int i = 0; i < codecs.length; i++) {
      at = readField(i, bytes, offset, at, offset + length, into.item());
    }
    into.setBytes(bytes, offset, length);
  }

  /** Reads the field at {@code at} and returns where the next one starts. */
  private int readField(int index, byte[] bytes, int start, int at, int end, Value into) {
    boolean last = index == codecs.length - 1;
    if (binary()) {
      int width = codecs[index].width();
      int stop = width < 0 ? end : at + width;
      if (stop > end || (last && stop < end)) {
        throw BadValueException.cannotRead(
                bytes, start, end - start, "its " + (end - start) + " bytes do not fit the fields")
            .withRemedy("Correct the fields' types, or drop #b if the key is delimited text.");
      }
      codecs[index].decode(bytes, at, stop - at, into);
      return stop;
    }
    if (at > end) {
      into.setNull();
      return at;
    }
    int stop = last && format.lastFieldTakesRest ? end : format.find(separator, bytes, at, end);
    if (last && stop < end) {
      throw BadValueException.cannotRead(
              bytes, start, end - start, "it has more than " + codecs.length + " fields")
          .withRemedy("Declare them all, or set serialization.last.column.takes.rest to true.");
    }
    codecs[index].decode(bytes, at, stop - at, into);
    return stop + 1;
  }

  /** Appends a field, after its separator. The leading fields of a key are a prefix of it. */
  public void encodeField(int index, Value value, ByteSink out) {
    if (value.isNull()) {
      nullItem(index, codecs.length, out);
    } else {
      int start = beginItem(index, out);
      codecs[index].encode(value, out);
      endItem(index, start, out);
    }
  }

  @Override
  public int beginItem(int index, ByteSink out) {
    return binary() ? out.length() : super.beginItem(index, out);
  }

  @Override
  public void endItem(int index, int start, ByteSink out) {
    if (!binary() && !(format.lastFieldTakesRest && index == codecs.length - 1)) {
      super.endItem(index, start, out);
    }
  }

  @Override
  public void nullItem(int index, int count, ByteSink out) {
    if (binary()) {
      throw new BadValueException(
          "field " + type().fieldNames().get(index) + " of a binary key cannot be NULL");
    }
    super.nullItem(index, count, out);
  }
}
