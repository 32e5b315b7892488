package io.hivebase.load.commit;

import io.hivebase.HivebaseException;

/** Another load has overlapped this one, whose files would now mix the rows of the two. */
public final class OvertakenException extends HivebaseException {
  private static final long serialVersionUID = 1L;

  private final long timestamp;

  OvertakenException(String message, long timestamp) {
    super(message);
    this.timestamp = timestamp;
  }

  /** The time with which the load comes out right, if it is staged again with its markers. */
  public long timestamp() {
    return timestamp;
  }
}
