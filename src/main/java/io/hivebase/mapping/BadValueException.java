package io.hivebase.mapping;

import io.hivebase.HivebaseException;

/** A value that cannot be read or stored. The message gives the reason; callers add the place. */
public final class BadValueException extends HivebaseException {
  private static final long serialVersionUID = 1L;

  private final String remedy;

  public BadValueException(String reason) {
    this(reason, "");
  }

  BadValueException(String reason, String remedy) {
    super(reason);
    this.remedy = remedy;
  }

  static BadValueException cannotRead(byte[] bytes, int offset, int length, String why) {
    String reason = "cannot read " + Printable.quote(bytes, offset, length);
    return new BadValueException(why.isEmpty() ? reason : reason + ": " + why);
  }

  /** A sentence on the change of mapping that would probably make the cell readable, or "". */
  public String remedy() {
    return remedy;
  }

  BadValueException withRemedy(String sentence) {
    return new BadValueException(String.valueOf(getMessage()), sentence);
  }

  // Millions of bad values may be skipped, and the trace tells nothing.
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
