package io.hivebase.load;

/** Where a load is sorted. */
public enum Engine {
  /** In this process if the rows fit its memory, and by MapReduce otherwise. */
  AUTO,
  LOCAL,
  MAPREDUCE
}
