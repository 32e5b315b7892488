package io.hivebase.mapping;

/** Turns the value of a {@code :timestamp} column into an HBase timestamp. */
public final class CellTime {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private CellTime() {}

  /** The milliseconds since 1970 of a BIGINT or TIMESTAMP that is not NULL. */
  public static long millis(ColumnType type, Value value) {
    long millis = value.getLong();
    if (type.kind() == ColumnType.Kind.TIMESTAMP) {
      if (value.nanos() % NANOS_PER_MILLI != 0) {
        throw new BadValueException("a cell's timestamp holds nothing finer than milliseconds");
      }
      millis = millis * 1000 + value.nanos() / NANOS_PER_MILLI;
    }
    // HBase takes the largest long to mean "now".
    if (millis < 0 || millis == Long.MAX_VALUE) {
      throw new BadValueException(
          "a cell's timestamp must be 0 (the start of 1970) to "
              + (Long.MAX_VALUE - 1)
              + ", not "
              + millis);
    }
    return millis;
  }
}
