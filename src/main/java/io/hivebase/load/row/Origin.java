package io.hivebase.load.row;

/** A record's part and position in one number, which orders records as the input does. */
public final class Origin {
  private static final int POSITION_BITS = 40;

  private Origin() {}

  public static long of(int part, long position) {
    return (long) part << POSITION_BITS | position;
  }

  public static int part(long origin) {
    return (int) (origin >>> POSITION_BITS);
  }

  public static long position(long origin) {
    return origin & ((1L << POSITION_BITS) - 1);
  }
}
