package io.hivebase.load;

/** What becomes of different rows with one key: an error, or the first or last in the input. */
public enum OnDuplicate {
  FAIL,
  FIRST,
  LAST
}
