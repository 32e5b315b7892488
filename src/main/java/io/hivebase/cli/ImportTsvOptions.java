package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Rejects the options of HBase's ImportTsv, which {@code load} would take for unused settings. */
final class ImportTsvOptions {
  private static final String PREFIX = "importtsv.";
  private static final String UNKNOWN_REMEDY = "Remove it: load has no equivalent.";
  private static final Map<String, String> REMEDIES = new HashMap<>();

  static {
    REMEDIES.put(PREFIX + "columns", "Use --columns LIST, with --hbase-table.");
    REMEDIES.put(PREFIX + "separator", "Use --delimiter TEXT.");
    REMEDIES.put(PREFIX + "bulk.output", "Use --prepare DIR, and then hivebase commit DIR.");
    REMEDIES.put(PREFIX + "dry.run", "Use --dry-run for true.");
    REMEDIES.put(
        PREFIX + "skip.bad.lines",
        "Use --max-rejects N for true. By default an invalid line fails the load.");
    REMEDIES.put(
        PREFIX + "log.bad.lines", "Use --rejects PATH, with --max-rejects N, to keep such lines.");
    REMEDIES.put(PREFIX + "skip.empty.columns", "Use --null '' --on-null keep for true.");
    REMEDIES.put(
        PREFIX + "timestamp",
        "Use a field HBASE_TS_KEY in --columns, or --table with the table property"
            + " hbase.put.timestamp.");
    REMEDIES.put(
        PREFIX + "mapper.class",
        "Remove it: load runs no custom mapper. Use --format, or transform the rows with INSERT.");
    REMEDIES.put("create.table", "Use --create for yes. By default no table is created.");
    REMEDIES.put("no.strict", "Remove it: every family in --columns must exist in the table.");
    REMEDIES.put(
        "credentials_location", "Name the token file in the variable HADOOP_TOKEN_FILE_LOCATION.");
    // ImportTsv's own spelling.
    REMEDIES.put("attributes.seperator", "Remove it: load sets no operation attributes.");
  }

  private ImportTsvOptions() {}

  /** Throws one error that lists each ImportTsv option in {@code settings}, with its remedy. */
  static void rejectAny(Iterable<Map.Entry<String, String>> settings) {
    Map<String, String> remediesByKey = new TreeMap<>();
    for (Map.Entry<String, String> setting : settings) {
      String key = setting.getKey().trim().toLowerCase(Locale.ROOT);
      if (key.startsWith(PREFIX) || REMEDIES.containsKey(key)) {
        remediesByKey.put(setting.getKey(), REMEDIES.getOrDefault(key, UNKNOWN_REMEDY));
      }
    }
    if (!remediesByKey.isEmpty()) {
      StringBuilder message =
          new StringBuilder(
              "load does not take ImportTsv's options, from -D, -conf or a site file."
                  + " Nothing was loaded.");
      remediesByKey.forEach(
          (key, remedy) -> message.append("\n  ").append(key).append(": ").append(remedy));
      throw new HivebaseException(message.toString());
    }
  }
}
