package io.hivebase.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A MAP in one cell. A key alone has a NULL value. */
final class MapCodec extends NestedCodec {
  private final byte keySeparator;

  MapCodec(
      ColumnType type, byte @Nullable [] nulls, List<Codec> items, TextFormat format, int level) {
    super(type, false, nulls, items, format, level);
    keySeparator = format.separator(level + 1);
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    int end = offset + length;
    int at = offset;
    while (length > 0 && at <= end) {
      int stop = format.find(separator, bytes, at, end);
      int keyEnd = format.find(keySeparator, bytes, at, stop);
      if (!fields().get(0).decode(bytes, at, keyEnd - at, into.item())) {
        throw BadValueException.cannotRead(bytes, offset, length, "one of its keys is NULL");
      }
      if (keyEnd < stop) {
        fields().get(1).decode(bytes, keyEnd + 1, stop - keyEnd - 1, into.item());
      }
      at = stop + 1;
    }
    into.setBytes(bytes, offset, length);
  }

  @Override
  public int beginItem(int index, ByteSink out) {
    if (index > 0) {
      out.write(index % 2 == 0 ? separator : keySeparator);
    }
    return out.length();
  }

  @Override
  public void endItem(int index, int start, ByteSink out) {
    super.endItem(index, start, out);
    if (index % 2 == 0) {
      refuse(keySeparator, start, out);
    }
  }

  @Override
  public void nullItem(int index, int count, ByteSink out) {
    if (index % 2 == 0) {
      throw new BadValueException("a map key cannot be NULL");
    }
  }
}
