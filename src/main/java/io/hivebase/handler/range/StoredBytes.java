package io.hivebase.handler.range;

import io.hivebase.mapping.Codec;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The bytes that a codec could read as one of a set of values. */
public final class StoredBytes {
  private StoredBytes() {}

  public static ByteRanges of(Codec codec, ByteRanges values) {
    if (values.isAll() || values.isEmpty() || codec.verbatim()) {
      return values;
    }
    switch (codec.type().kind()) {
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        return codec.binary()
            ? BinaryNumbers.integers(values, codec.width())
            : TextIntegers.stored(values);
      case FLOAT:
      case DOUBLE:
        return codec.binary()
            ? BinaryNumbers.floats(values, codec.width())
            : TextFractions.floats(values, codec.type());
      case DECIMAL:
        return TextFractions.decimals(values, codec.binary());
      case DATE:
      case TIMESTAMP:
        return TextDates.stored(values);
      case CHAR:
        return padded(values);
      default:
        return ByteRanges.ALL;
    }
  }

  /** The values of an integer column, or none if there are more than a limit. */
  public static List<BigInteger> integers(ByteRanges values, int limit) {
    return Ordinals.list(values, limit);
  }

  /** For a table without an escape character. */
  private static ByteRanges padded(ByteRanges values) {
    if (!values.isPoints()) {
      return ByteRanges.ALL;
    }
    List<ByteRange> stored = new ArrayList<>(values.list());
    for (ByteRange value : values.list()) {
      stored.add(ByteRange.startingWith(ByteRange.concat(value.start(), new byte[] {' '})));
    }
    return ByteRanges.of(stored);
  }
}
