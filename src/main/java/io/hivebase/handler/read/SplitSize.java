package io.hivebase.handler.read;

import org.apache.hadoop.conf.Configuration;

/** How finely to cut regions: within Hive's limit for a split, and so that each task gets work. */
final class SplitSize {
  private static final int MOST_PARTS = 256;

  /** Less than this is not worth starting a task for. */
  private static final long SMALLEST = 64 << 20;

  private static final long HIVE_DEFAULT_BYTES = 256_000_000;

  private final long limit;

  /** The engine says how many tasks it would like for the bytes of all the regions to be read. */
  SplitSize(Configuration job, long bytes, int tasks) {
    long most =
        Math.max(
            1, job.getLong("mapreduce.input.fileinputformat.split.maxsize", HIVE_DEFAULT_BYTES));
    limit = Math.min(most, Math.max(SMALLEST, 1 + bytes / Math.max(1, tasks)));
  }

  /** Into how many splits a region of that size goes. */
  int parts(long bytes) {
    return (int) Math.min(MOST_PARTS, 1 + Math.max(0, bytes - 1) / limit);
  }
}
