package io.hivebase.load.stage;

import io.hivebase.HivebaseException;
import io.hivebase.settings.Setting;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a full disk or quota from other failures. */
public final class NoRoom {
  // Java has no exception for it, and a job's failures reach the client as text.
  private static final Pattern HDFS =
      Pattern.compile("(Disk|Name)Space quota .* is exceeded|could only be \\w+ to 0 ");
  private static final Pattern DISK =
      Pattern.compile(
          "No space left on device|Disk quota exceeded"
              + "|Could not find any valid local directory|No space available in any of the local");

  private NoRoom() {}

  /** Throws the error for a load that failed for lack of room, if that is the failure's cause. */
  public static void refuseIf(Throwable failure, Staging staging) {
    String cause = in(failure);
    if (cause == null) {
      return;
    }
    boolean sorting =
        "hdfs".equals(staging.root().toUri().getScheme()) && DISK.matcher(cause).find();
    throw new HivebaseException(
        "No room is left "
            + (sorting ? "on the local disk where MapReduce sorts" : "in " + staging)
            + ": "
            + cause.replaceAll("[.\\s]+$", "")
            + ". Nothing was loaded.\nFree space or raise the quota there, or name another folder;"
            + " the setting is "
            + (sorting
                ? "mapreduce.cluster.local.dir, or on YARN its local-dirs"
                : Setting.STAGING_DIRECTORY.getKey())
            + ".",
        failure);
  }

  /** The line of the failure, or of one of its causes, that says there is no room. */
  public static @Nullable String in(Throwable failure) {
    String found = null;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String line = String.valueOf(cause.getMessage()).split("\n", 2)[0];
      if (HDFS.matcher(line).find() || DISK.matcher(line).find()) {
        found = line;
      }
    }
    return found;
  }
}
