package io.hivebase.load.input;

/** Why a record cannot be loaded. Whoever catches it knows the file and the line. */
final class BadRecord extends Exception {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final String remedy;
  private final boolean fatal;

  private BadRecord(String reason, String remedy, boolean fatal) {
    super(reason, null, false, false);
    this.reason = reason;
    this.remedy = remedy;
    this.fatal = fatal;
  }

  /** A record that can be set aside. */
  static BadRecord of(String reason) {
    return new BadRecord(reason, "", false);
  }

  static BadRecord encoding() {
    return of("the bytes are invalid in this encoding (name the file's own with --encoding)");
  }

  /** A fault after which nobody can tell where the next record starts. */
  static BadRecord fatal(String reason, String remedy) {
    return new BadRecord(reason, remedy, true);
  }

  String reason() {
    return reason;
  }

  /** Empty unless the fault is fatal. */
  String remedy() {
    return remedy;
  }

  boolean isFatal() {
    return fatal;
  }
}
