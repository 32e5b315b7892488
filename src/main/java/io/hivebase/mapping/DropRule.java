package io.hivebase.mapping;

import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whether DROP TABLE deletes the HBase table. CREATE puts one random mark on the Hive table and on
 * the HBase table that it makes. The mark holds the name, so a clone of the table is not owned.
 */
public final class DropRule {
  /** The mark's name among Hive's table properties and in HBase's table descriptor. */
  public static final String OWNER = "hivebase.owner";

  public static final String PURGE = "external.table.purge";

  /** Hive 4 stores a managed table as an external one with purge and this property. */
  public static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";

  private DropRule() {}

  public static String newMark(Map<String, String> hive) {
    return markPrefix(hive) + UUID.randomUUID();
  }

  private static String markPrefix(Map<String, String> hive) {
    return TableMapping.tableName(hive).replaceFirst("^default:", "") + " ";
  }

  /** Whether the Hive table with these properties created the HBase table with this mark. */
  public static boolean created(Map<String, String> hive, @Nullable String mark) {
    return mark != null && mark.equals(hive.get(OWNER)) && mark.startsWith(markPrefix(hive));
  }

  public static boolean deletes(Map<String, String> hive, @Nullable String mark) {
    return created(hive, mark) && (!isExternal(hive) || hasPurge(hive));
  }

  public static boolean hasPurge(Map<String, String> hive) {
    return Boolean.parseBoolean(hive.get(PURGE));
  }

  /** False for a managed table, also as Hive 4 stores it. */
  public static boolean isExternal(Map<String, String> hive) {
    return Boolean.parseBoolean(hive.get("EXTERNAL"))
        && !(Boolean.parseBoolean(hive.get(TRANSLATED)) && hasPurge(hive));
  }
}
