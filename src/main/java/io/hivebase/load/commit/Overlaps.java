package io.hivebase.load.commit;

import io.hivebase.HivebaseException;
import io.hivebase.load.LoadOptions;
import java.io.IOException;
import java.time.Instant;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.security.SecurityCapability;

/**
 * Keeps an earlier load from showing through a later one that has no markers against it. The later
 * one writes its {@link History} and then looks for older cells; the earlier one writes its cells
 * and then looks at the history. However they interleave, one of them sees the other.
 */
public final class Overlaps {
  /** For less input, markers cost less than the record that they were left out. */
  private static final long SMALL_INPUT_BYTES = 256 << 10;

  private final TargetTable table;
  private final LoadOptions options;
  private final long time;

  /** Whether the load left out markers, and no sweep makes up for them. */
  private final boolean markerless;

  Overlaps(TargetTable table, LoadOptions options, boolean skippedMarkers) {
    this.table = table;
    this.options = options;
    time = options.timestamp();
    markerless = skippedMarkers && !options.replace();
  }

  /** Whether a load into the empty table may leave out its markers. */
  public static boolean mayOmitMarkers(TargetTable table, long inputBytes) throws IOException {
    if (inputBytes <= SMALL_INPUT_BYTES) {
      return false;
    }
    try (Admin admin = table.connection().getAdmin()) {
      // A user with WRITE rights alone could not read the record.
      return !admin.getSecurityCapabilities().contains(SecurityCapability.AUTHORIZATION);
    }
  }

  /** The time for a load that has staged nothing yet: its own, unless it is already overtaken. */
  public static long startTime(TargetTable table, LoadOptions options) {
    long latest = latest(table, table.descriptor(), options);
    return latest > options.timestamp() && !options.replace()
        ? timeAfter(latest)
        : options.timestamp();
  }

  /** {@link Replace} settles the order of two replaces, if the columns of both are known. */
  private static long latest(TargetTable table, TableDescriptor descriptor, LoadOptions options) {
    return Math.max(
        History.MARKERLESS_LOAD.in(descriptor),
        options.replace()
            ? History.getLastLegacyReplace(descriptor)
            : History.getLastReplace(descriptor, ColumnSet.of(table.layout())));
  }

  private static long timeAfter(long other) {
    return Math.max(System.currentTimeMillis(), other + 1);
  }

  /** Refuses a load that is overtaken. It changes nothing. */
  void check(boolean started) throws IOException {
    refuseIfOvertaken(History.current(table), started);
    if (markerless && !started && table.firstMappedCell(0, time) != null) {
      throw noLongerEmpty(time);
    }
  }

  /** Comes before the load's first cell. */
  void announce() throws IOException {
    if (!markerless) {
      return;
    }
    boolean empty = table.firstMappedCell(0, Long.MAX_VALUE) == null;
    History.MARKERLESS_LOAD.record(table, time);
    check(false);
    if (empty && table.firstMappedCell(time, Long.MAX_VALUE) != null) {
      // These may be the cells of a later load, whose record ours has just overwritten.
      throw noLongerEmpty(timeAfter(time));
    }
  }

  /** Comes after the load's last cell. */
  void confirm() throws IOException {
    TableDescriptor now = History.current(table);
    refuseIfOvertaken(now, true);
    if (markerless && History.MARKERLESS_LOAD.in(now) != time) {
      throw noLongerEmpty(timeAfter(time));
    }
  }

  private void refuseIfOvertaken(TableDescriptor descriptor, boolean started) {
    long latest = latest(table, descriptor, options);
    if (latest <= time) {
      return;
    }
    String message =
        "HBase table "
            + table.name()
            + (latest == History.MARKERLESS_LOAD.in(descriptor)
                ? " got its first rows"
                : " was replaced")
            + " by a load of "
            + Instant.ofEpochMilli(latest)
            + ", and the older cells of this one, of "
            + Instant.ofEpochMilli(time)
            + ", would show through that load's rows. "
            + (started ? "Some are in the table already." : "Nothing was loaded.")
            + " Load again.";
    // With a new time, a replace would remove rows that were written after it began.
    throw options.replace()
        ? new HivebaseException(message)
        : new OvertakenException(message, timeAfter(latest));
  }

  private OvertakenException noLongerEmpty(long nextTime) {
    return new OvertakenException(
        "HBase table "
            + table.name()
            + " was empty when this load began, and has since got cells that the load's NULLs"
            + " would not clear. Load again.",
        nextTime);
  }
}
