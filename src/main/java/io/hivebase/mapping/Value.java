package io.hivebase.mapping;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A reusable holder of one value. The column's type says which getter applies. */
public final class Value {
  private static final byte[] EMPTY = {};

  private boolean isNull = true;
  private long number;
  private int scaleOrNanos;
  private double real;
  private @Nullable BigDecimal large;
  private byte[] array = EMPTY;
  private int offset;
  private int length;
  private @Nullable ByteSink scratch;
  private @Nullable Value item;

  public boolean isNull() {
    return isNull;
  }

  public void setNull() {
    isNull = true;
  }

  /** An integer, a boolean as 0 or 1, an epoch day, an epoch second or an unscaled decimal. */
  public long getLong() {
    return number;
  }

  public void setLong(long value) {
    isNull = false;
    number = value;
  }

  public int nanos() {
    return scaleOrNanos;
  }

  public void setTimestamp(long epochSecond, int nanos) {
    setLong(epochSecond);
    scaleOrNanos = nanos;
  }

  public double getDouble() {
    return real;
  }

  public void setDouble(double value) {
    isNull = false;
    real = value;
  }

  /** Whether the decimal is {@link #getLong} at {@link #scale}, which needs no allocation. */
  public boolean isCompact() {
    return large == null;
  }

  public int scale() {
    return scaleOrNanos;
  }

  public BigDecimal getDecimal() {
    return large == null ? BigDecimal.valueOf(number, scaleOrNanos) : large;
  }

  public void setDecimal(long unscaled, int scale) {
    setLong(unscaled);
    scaleOrNanos = scale;
    large = null;
  }

  public void setDecimal(BigDecimal value) {
    if (value.precision() <= Digits.LONG_DIGITS) {
      setDecimal(value.unscaledValue().longValue(), value.scale());
    } else {
      isNull = false;
      scaleOrNanos = value.scale();
      large = value;
    }
  }

  /** Holds text or binary content. After a decode it is often the cell's own array. */
  public byte[] array() {
    return array;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  /** Points at the bytes; nothing is copied. */
  public void setBytes(byte[] bytes, int start, int count) {
    isNull = false;
    array = bytes;
    offset = start;
    length = count;
  }

  /** An empty buffer for content that differs from its cell's bytes. */
  ByteSink scratch() {
    if (scratch == null) {
      scratch = new ByteSink();
    }
    scratch.clear();
    return scratch;
  }

  /** A holder for the items of a nested value, while they are checked. */
  Value item() {
    if (item == null) {
      item = new Value();
    }
    return item;
  }
}
