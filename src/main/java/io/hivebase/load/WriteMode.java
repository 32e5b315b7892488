package io.hivebase.load;

/** How a commit reaches the table. */
public enum WriteMode {
  /** HFiles, unless the load is small or HFiles would be wrong for this table or user. */
  AUTO,
  HFILES,
  PUTS
}
