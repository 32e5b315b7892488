package io.hivebase.handler.range;

import io.hivebase.mapping.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Sets of a column's values, as byte strings that sort as the values do. Text and binary values
 * stand for themselves; numbers, and dates and timestamps as their day since 1970, are {@link
 * Ordinals}.
 */
public final class Values {
  /** How a column is compared with a constant. */
  public enum Comparison {
    EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST;

    /** The same comparison with its two sides exchanged. */
    public Comparison mirrored() {
      switch (this) {
        case LESS:
          return GREATER;
        case AT_MOST:
          return AT_LEAST;
        case GREATER:
          return LESS;
        case AT_LEAST:
          return AT_MOST;
        default:
          return this;
      }
    }

    /** What then holds of the two values when both are rounded down. */
    public Comparison orEqual() {
      return this == LESS ? AT_MOST : this == GREATER ? AT_LEAST : this;
    }

    /** What holds of two values when this inequality does not. */
    public Comparison negated() {
      switch (this) {
        case LESS:
          return AT_LEAST;
        case AT_MOST:
          return GREATER;
        case GREATER:
          return AT_MOST;
        case AT_LEAST:
          return LESS;
        default:
          throw new IllegalStateException("no comparison is the opposite of " + this);
      }
    }
  }

  private Values() {}

  public static ByteRanges startingWith(byte[] prefix) {
    return ByteRanges.of(ByteRange.startingWith(prefix));
  }

  public static ByteRanges ofBytes(Comparison comparison, byte[] constant) {
    switch (comparison) {
      case LESS:
        return ByteRanges.of(new ByteRange(new byte[0], constant));
      case AT_MOST:
        return ByteRanges.of(new ByteRange(new byte[0], ByteRange.successor(constant)));
      case GREATER:
        return ByteRanges.of(new ByteRange(ByteRange.successor(constant), null));
      case AT_LEAST:
        return ByteRanges.of(new ByteRange(constant, null));
      default:
        return ByteRanges.of(ByteRange.point(constant));
    }
  }

  public static ByteRanges ofNumber(ColumnType type, Comparison comparison, BigDecimal constant) {
    if (type.kind() == ColumnType.Kind.FLOAT || type.kind() == ColumnType.Kind.DOUBLE) {
      BigInteger nearest =
          type.kind() == ColumnType.Kind.FLOAT
              ? Ordinals.ofFloat(constant.floatValue())
              : Ordinals.ofDouble(constant.doubleValue());
      // Hive's conversions may round either way, so the bounds take in both neighbours.
      BigInteger below = nearest.subtract(BigInteger.ONE);
      BigInteger above = nearest.add(BigInteger.ONE);
      return between(comparison, below, above, below, above);
    }
    int scale = type.kind() == ColumnType.Kind.DECIMAL ? type.scale() : 0;
    BigInteger floor = constant.setScale(scale, RoundingMode.FLOOR).unscaledValue();
    BigInteger ceiling = constant.setScale(scale, RoundingMode.CEILING).unscaledValue();
    return between(
        comparison, ceiling, floor, floor.add(BigInteger.ONE), ceiling.subtract(BigInteger.ONE));
  }

  private static ByteRanges between(
      Comparison comparison,
      BigInteger firstAtLeast,
      BigInteger lastAtMost,
      BigInteger firstGreater,
      BigInteger lastLess) {
    switch (comparison) {
      case LESS:
        return Ordinals.between(Ordinals.LIMIT.negate(), lastLess);
      case AT_MOST:
        return Ordinals.between(Ordinals.LIMIT.negate(), lastAtMost);
      case GREATER:
        return Ordinals.between(firstGreater, Ordinals.LIMIT);
      case AT_LEAST:
        return Ordinals.between(firstAtLeast, Ordinals.LIMIT);
      default:
        return Ordinals.between(firstAtLeast, lastAtMost);
    }
  }
}
