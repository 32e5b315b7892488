package io.hivebase.handler.read;

import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers a row's cells in a family, or under a prefix, into a map. */
final class MapReader {
  private final Column column;
  private final Supplier<CellReader> newKey;
  private final Supplier<CellReader> newValue;
  private final List<CellReader> keys = new ArrayList<>();
  private final List<CellReader> values = new ArrayList<>();
  private final Map<Object, @Nullable Object> map = new LinkedHashMap<>();

  MapReader(Column column, Supplier<CellReader> newKey, Supplier<CellReader> newValue) {
    this.column = column;
    this.newKey = newKey;
    this.newValue = newValue;
  }

  Column column() {
    return column;
  }

  /** Empties the map for the next row, and returns it. */
  Object reset() {
    map.clear();
    return map;
  }

  /** If this throws, an unreadable qualifier has added nothing, and an unreadable value a NULL. */
  void add(CellCursor cell) {
    int index = map.size();
    if (index == keys.size()) {
      keys.add(newKey.get());
      values.add(newValue.get());
    }
    byte[] bytes = cell.bytes();
    int offset = cell.qualifierOffset() + column.hiddenPrefixLength();
    int length = cell.qualifierLength() - column.hiddenPrefixLength();
    Object key = keys.get(index).read(bytes, offset, length);
    if (key == null) {
      return;
    } else if (!column.mapKeyCodec().verbatim() && map.containsKey(key)) {
      throw new BadValueException(
          "the qualifier "
              + Printable.quote(bytes, offset, length)
              + " spells a key of the map again");
    }
    Object value = null;
    try {
      value = values.get(index).read(bytes, cell.valueOffset(), cell.valueLength());
    } finally {
      map.put(key, value);
    }
  }
}
