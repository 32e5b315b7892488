package io.hivebase.handler.range;

import io.hivebase.mapping.Codec;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.StructCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The row keys that can satisfy a condition. */
public final class KeyRanges {
  /** A field that would multiply the ranges past this number is left to Hive. */
  private static final long MOST_RANGES = 200_000;

  private KeyRanges() {}

  public static ByteRanges of(Condition condition, Column key) {
    if (key.custom()) {
      return ByteRanges.ALL;
    }
    if (key.codec() instanceof StructCodec) {
      return ofStruct(condition, key.index(), (StructCodec) key.codec());
    }
    return StoredBytes.of(key.codec(), condition.values(key.index(), Condition.WHOLE));
  }

  private static ByteRanges ofStruct(Condition condition, int column, StructCodec struct) {
    if (condition.kind() == Condition.Kind.ANY) {
      return ByteRanges.union(
          condition.parts().stream()
              .map(part -> ofStruct(part, column, struct))
              .collect(Collectors.toList()));
    }
    ByteRanges keys = byLeadingFields(condition, column, struct);
    for (Condition part : condition.parts()) {
      if (part.kind() == Condition.Kind.ANY) {
        keys = keys.intersect(ofStruct(part, column, struct));
      }
    }
    return keys;
  }

  /** Each field narrows the keys for as long as all fields before it have exact bytes. */
  private static ByteRanges byLeadingFields(Condition condition, int column, StructCodec struct) {
    List<ByteRange> keys = new ArrayList<>();
    List<byte[]> prefixes = Collections.singletonList(new byte[0]);
    List<Codec> fields = struct.fields();
    for (int i = 0; i < fields.size() && !prefixes.isEmpty(); i++) {
      ByteRanges stored = StoredBytes.of(fields.get(i), condition.values(column, i));
      if (i > 0 && (long) prefixes.size() * stored.list().size() > MOST_RANGES) {
        break;
      }
      List<byte[]> longer = new ArrayList<>();
      for (byte[] prefix : prefixes) {
        for (ByteRange range : stored.list()) {
          if (struct.binary() && range.isPoint() && i < fields.size() - 1) {
            longer.add(ByteRange.concat(prefix, range.start()));
            continue;
          }
          keys.add(under(prefix, range));
          if (!struct.binary()) {
            byte[] separator = {struct.separator()};
            if (range.isPoint()) {
              longer.add(ByteRange.concat(ByteRange.concat(prefix, range.start()), separator));
            } else {
              addPastStop(prefix, range, separator, keys);
            }
          }
        }
      }
      prefixes = longer;
    }
    prefixes.forEach(prefix -> keys.add(ByteRange.startingWith(prefix)));
    return ByteRanges.of(keys);
  }

  /** "ab" is below "abc", yet with the separator "~" after it, its keys are not. */
  private static void addPastStop(
      byte[] prefix, ByteRange range, byte[] separator, List<ByteRange> keys) {
    byte[] stop = range.stopRow();
    for (int i = 0; i < stop.length; i++) {
      byte[] shorter = Arrays.copyOf(stop, i);
      if ((stop[i] & 0xFF) <= (separator[0] & 0xFF)
          && ByteRange.compare(shorter, range.start()) >= 0) {
        keys.add(
            ByteRange.startingWith(ByteRange.concat(ByteRange.concat(prefix, shorter), separator)));
      }
    }
  }

  private static ByteRange under(byte[] prefix, ByteRange range) {
    byte[] stop = range.stop();
    return new ByteRange(
        ByteRange.concat(prefix, range.start()),
        stop == null ? ByteRange.afterPrefix(prefix) : ByteRange.concat(prefix, stop));
  }
}
