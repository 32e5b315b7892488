package io.hivebase.handler.write;

import io.hivebase.HivebaseException;
import io.hivebase.load.HFileOutput;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.OnDuplicate;
import io.hivebase.load.WriteMode;
import io.hivebase.settings.Setting;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The table properties and settings that steer an INSERT. */
final class WriteSettings {
  static final String GENERATE_HFILES = "hive.hbase.generatehfiles";

  private WriteSettings() {}

  static LoadOptions createOptions(Map<String, String> table) {
    return new LoadOptions()
        .onDuplicate(Setting.ON_DUPLICATE.getConstant(table, OnDuplicate.class))
        .write(Setting.WRITE.getConstant(table, WriteMode.class))
        .snapshot(Setting.SNAPSHOT.isEnabled(table));
  }

  /** Whether the statement writes HFiles instead of the table. */
  static boolean generatesHFiles(Configuration statement) {
    String value = statement.getTrimmed(GENERATE_HFILES, "false");
    // Hadoop reads a misspelled value as false, which would write the table.
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new HivebaseException(
          GENERATE_HFILES + " is \"" + value + "\". Set it to true or false.");
    }
    return Boolean.parseBoolean(value);
  }

  /**
   * The directory for generated HFiles, or null if the statement writes the table. As in Hive's own
   * handler, the setting overrides the table property.
   */
  static @Nullable String getFamilyPath(Configuration statement, Map<String, String> table) {
    if (!generatesHFiles(statement)) {
      return null;
    }
    String key = HFileOutput.FAMILY_PATH_KEY;
    String path = statement.get(key, table.getOrDefault(key, "")).trim();
    if (path.isEmpty()) {
      throw new HivebaseException(
          GENERATE_HFILES
              + " is true, but "
              + key
              + " is not set. Run SET "
              + key
              + "=/DIRECTORY/FAMILY, or set "
              + GENERATE_HFILES
              + " to false to write the table.");
    }
    return path;
  }
}
