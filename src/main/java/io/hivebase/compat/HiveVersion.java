package io.hivebase.compat;

import org.apache.hive.common.util.HiveVersionInfo;

/** The version of the Hive that has loaded this class. */
public final class HiveVersion {
  private HiveVersion() {}

  public static boolean isHive3() {
    return HiveVersionInfo.getVersion().startsWith("3.");
  }
}
