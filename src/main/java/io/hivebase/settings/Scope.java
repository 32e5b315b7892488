package io.hivebase.settings;

/** Where a setting can be given. */
public enum Scope {
  /** As a table property, or by SET, which takes precedence. */
  TABLE,
  /** As TABLE. A property whose name ends in a dot and a family applies only to that family. */
  FAMILY,
  /** Only as a table property, since it describes stored bytes. */
  PROPERTY,
  /** Only by SET, or by -D for a command. */
  SESSION
}
