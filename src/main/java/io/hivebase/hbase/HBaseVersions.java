package io.hivebase.hbase;

import io.hivebase.HivebaseException;
import org.apache.hadoop.hbase.util.VersionInfo;

/** The HBase client versions that hivebase links against, and the errors for all others. */
public final class HBaseVersions {
  private static final String OLDEST_CLIENT = "2.4.0";
  private static final String FIRST_UNSUPPORTED_CLIENT = "3.0.0";

  private HBaseVersions() {}

  /** Compares HBase versions, ignoring suffixes such as "-hadoop3". */
  public static boolean isOlder(String version, String other) {
    return VersionInfo.compareVersion(version.replaceFirst("-.*", ""), other) < 0;
  }

  /**
   * Rejects the HBase client on the class path if its version is unsupported.
   *
   * @param remedy how to replace the client's jars in the calling process
   */
  public static void requireSupportedClient(String remedy) {
    requireSupportedClient(VersionInfo.getVersion(), remedy);
  }

  static void requireSupportedClient(String version, String remedy) {
    if (isOlder(version, OLDEST_CLIENT) || !isOlder(version, FIRST_UNSUPPORTED_CLIENT)) {
      throw new HivebaseException(
          String.format(
              "The class path has the HBase client %s, and hivebase needs a 2.x client, %s or"
                  + " later. %s",
              version, OLDEST_CLIENT, remedy));
    }
  }

  /** Returns the error for an HBase class that failed to link during {@code operation}. */
  public static HivebaseException createLinkageException(
      String operation, LinkageError cause, String alternative) {
    return new HivebaseException(
        String.format(
            "Cannot %s with the HBase client %s: %s. Put the jars of one release of HBase 2.4, 2.5"
                + " or 2.6 and its compression codecs on the class path, or %s.",
            operation, VersionInfo.getVersion(), cause, alternative),
        cause);
  }
}
