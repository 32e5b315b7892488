package io.hivebase.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** ARRAY: items between separators. No bytes are no items. */
final class ArrayCodec extends NestedCodec {
  ArrayCodec(
      ColumnType type, byte @Nullable [] nulls, List<Codec> items, TextFormat format, int level) {
    super(type, false, nulls, items, format, level);
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    int end = offset + length;
    int at = offset;
    while (length > 0 && at <= end) {
      int stop = format.find(separator, bytes, at, end);
      fields().get(0).decode(bytes, at, stop - at, into.item());
      at = stop + 1;
    }
    into.setBytes(bytes, offset, length);
  }
}
