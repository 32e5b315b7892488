package io.hivebase.load.input;

/** What becomes of a last row called Total, as spreadsheets have. */
public enum Totals {
  SKIP,
  LOAD
}
