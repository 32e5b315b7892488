package io.hivebase.load.engine;

import io.hivebase.load.sort.KeyRanges;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.settings.Setting;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Decides into how many key ranges a load is cut. */
public final class Sizing {

  private static final long RANGE_BYTES = 128 << 20;
  private static final long SMALLEST_RANGE = 1 << 20;
  private static final int MOST_RANGES = 2000;

  private final LoadPlan plan;
  private final long rangeBytes;
  private final int filesPerRegion;

  public Sizing(Configuration conf, LoadPlan plan, long regionBytes, int filesPerRegion) {
    this.plan = plan;
    this.filesPerRegion = filesPerRegion;
    // An HFile repeats the row key in each cell, so it is a few times its packed rows.
    rangeBytes =
        Math.max(
            1,
            conf.getLongBytes(
                Setting.RANGE_BYTES.getKey(), Math.min(RANGE_BYTES, regionBytes / 8)));
  }

  /** Whole rounds of the threads, so that none stands idle at the end. */
  int rangeCount(long bytes) {
    int threads = plan.options().threads();
    long rounds = bytes / (threads * rangeBytes) + 1;
    long worthwhile = Math.max(1, bytes / Math.min(rangeBytes, SMALLEST_RANGE));
    return (int) Math.min(MOST_RANGES, Math.min(rounds * threads, worthwhile));
  }

  KeyRanges ranges(List<byte[]> sample, long bytes) {
    return KeyRanges.choose(
        plan.layout(), sample, rangeCount(bytes), plan.regionStarts(), filesPerRegion);
  }
}
