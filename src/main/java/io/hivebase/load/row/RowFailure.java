package io.hivebase.load.row;

import io.hivebase.HivebaseException;

/** A failure found where records have origins but no names. The client adds their places. */
public final class RowFailure extends HivebaseException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. */
  public enum Kind {
    /** One reject too many; the detail is its text. */
    REJECT,
    /** The message says which key the two origins share. */
    DUPLICATE,
    /** The message is the reason, and the detail the remedy. */
    REFUSAL
  }

  private final Kind kind;
  private final long origin;
  private final long otherOrigin;
  private final String reason;
  private final String detail;

  public RowFailure(Kind kind, long origin, long otherOrigin, String reason, String detail) {
    super(reason);
    this.kind = kind;
    this.origin = origin;
    this.otherOrigin = otherOrigin;
    this.reason = reason;
    this.detail = detail;
  }

  public static RowFailure refusal(long origin, String reason, String remedy) {
    return new RowFailure(Kind.REFUSAL, origin, origin, reason, remedy);
  }

  public Kind kind() {
    return kind;
  }

  public long origin() {
    return origin;
  }

  public long otherOrigin() {
    return otherOrigin;
  }

  public String reason() {
    return reason;
  }

  public String detail() {
    return detail;
  }
}
