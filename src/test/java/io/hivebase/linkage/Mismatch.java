package io.hivebase.linkage;

/** A dependency of the class {@code source} on {@code target} that a class path does not meet. */
record Mismatch(String source, Kind kind, String target) {
  enum Kind {
    MISSING_CLASS,
    MISSING_ANNOTATION,
    MISSING_MEMBER,
    /** Inaccessible, final, or changed between static and instance or class and interface. */
    INCOMPATIBLE,
    UNIMPLEMENTED_METHOD,
    CHANGED_CONSTANT
  }

  @Override
  public String toString() {
    return source + " " + kind + " " + target;
  }
}
