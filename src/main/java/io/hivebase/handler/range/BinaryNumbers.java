package io.hivebase.handler.range;

import io.hivebase.mapping.ByteSink;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Where big-endian numbers lie in byte order: the negative ones after all the others. */
final class BinaryNumbers {
  /** So few numbers are listed one by one, which lets a struct key's next field narrow each. */
  private static final int FEW = 256;

  private BinaryNumbers() {}

  static ByteRanges integers(ByteRanges values, int width) {
    long max = -1L >>> (65 - 8 * width);
    List<ByteRange> stored = new ArrayList<>();
    for (ByteRanges half : new ByteRanges[] {part(values, 0, max), part(values, ~max, -1)}) {
      for (ByteRange range : half.list()) {
        add(Ordinals.low(range).longValue(), Ordinals.high(range).longValue(), width, stored);
      }
    }
    return ByteRanges.of(stored);
  }

  /** IEEE 754 keeps a sign and a magnitude, so the negative half runs backwards. */
  static ByteRanges floats(ByteRanges values, int width) {
    long max = -1L >>> (65 - 8 * width);
    long sign = max + 1;
    long infinity =
        (width == 4
                ? Ordinals.ofFloat(Float.POSITIVE_INFINITY)
                : Ordinals.ofDouble(Double.POSITIVE_INFINITY))
            .longValue();
    List<ByteRange> stored = new ArrayList<>();
    for (ByteRange range : part(values, 0, max).list()) {
      long high = Ordinals.high(range).longValue();
      add(Ordinals.low(range).longValue(), high, width, stored);
      if (high > infinity) {
        // A NaN is the greatest number whatever its sign.
        add(sign | (infinity + 1), sign | max, width, stored);
      }
    }
    for (ByteRange range : part(values, -infinity, 0).list()) {
      long low = Ordinals.low(range).longValue();
      add(sign | -Ordinals.high(range).longValue(), sign | -low, width, stored);
    }
    return ByteRanges.of(stored);
  }

  private static ByteRanges part(ByteRanges values, long low, long high) {
    return values.intersect(Ordinals.between(BigInteger.valueOf(low), BigInteger.valueOf(high)));
  }

  /** Adds the bit patterns from first to last, which have the same sign bit. */
  private static void add(long first, long last, int width, List<ByteRange> stored) {
    if (last - first >= FEW) {
      stored.add(new ByteRange(bytes(first, width), ByteRange.afterPrefix(bytes(last, width))));
      return;
    }
    for (int i = 0; i <= last - first; i++) {
      stored.add(ByteRange.point(bytes(first + i, width)));
    }
  }

  private static byte[] bytes(long bits, int width) {
    ByteSink sink = new ByteSink();
    sink.writeBigEndian(bits, width);
    return sink.toByteArray();
  }
}
