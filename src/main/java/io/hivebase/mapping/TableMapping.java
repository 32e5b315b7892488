package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.Column.Role;
import io.hivebase.mapping.ColumnType.Kind;
import io.hivebase.settings.Setting;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a table's columns lie in HBase. Immutable. */
public final class TableMapping {
  public static final String COLUMNS_MAPPING = "hbase.columns.mapping";
  public static final String TABLE_NAME = "hbase.table.name";

  static final String IMPORT_TSV_COLUMNS = "hivebase.importtsv.columns";

  private static final String NAMES = "columns";
  private static final String TYPES = "columns.types";
  private static final String NAME_DELIMITER = "column.name.delimiter";
  private static final String PUT_TIMESTAMP = "hbase.put.timestamp";
  private static final String STOCK_HANDLER = "org.apache.hadoop.hive.hbase.HBaseStorageHandler";

  private final Map<String, String> properties;
  private final List<Column> columns;
  private final Column key;
  private final @Nullable Column timestamp;
  private final List<String> families;
  private final boolean implicitKey;
  private final long putTimestamp;
  private final boolean unreadableIsNull;

  private TableMapping(Map<String, String> settings) {
    properties = Collections.unmodifiableMap(new TreeMap<>(settings));
    String delimiter = properties.getOrDefault(NAME_DELIMITER, ",");
    List<String> names =
        Arrays.asList(properties.getOrDefault(NAMES, "").split(Pattern.quote(delimiter), -1));
    List<ColumnType> types = new TypeParser(properties.getOrDefault(TYPES, "")).list();
    if (types.size() != names.size()) {
      throw new HivebaseException(
          "The table has " + names.size() + " column names, but " + types.size() + " types.");
    }
    boolean stock = STOCK_HANDLER.equals(properties.get("storage_handler"));
    List<MappingEntry> entries = entries(properties, names, types, stock);
    implicitKey = entries.stream().noneMatch(entry -> entry.role == Role.KEY);
    if (implicitKey) {
      entries.add(0, MappingEntry.parse(":key", false, false));
    }
    checkPairs(names, entries, implicitKey);
    Column[] all = new ColumnFactory(properties, stock).create(names, types, entries);
    columns = Collections.unmodifiableList(Arrays.asList(all));

    Column keyColumn = all[0];
    Column timestampColumn = null;
    Set<String> familyNames = new LinkedHashSet<>();
    for (Column column : all) {
      if (column.role() == Role.KEY) {
        keyColumn = column;
      } else if (column.role() == Role.TIMESTAMP) {
        timestampColumn = column;
      } else {
        familyNames.add(column.familyName());
      }
    }
    if (familyNames.isEmpty()) {
      throw MappingEntry.refusal(
          keyColumn.entry(), "HBase keeps no row without a cell, so map a column besides the key");
    }
    key = keyColumn;
    timestamp = timestampColumn;
    families = Collections.unmodifiableList(new ArrayList<>(familyNames));
    putTimestamp = putTimestamp(properties.getOrDefault(PUT_TIMESTAMP, "-1"));
    unreadableIsNull = Setting.UNREADABLE.getValue(properties).equalsIgnoreCase("null");
  }

  /** Reads a table's properties as Hive hands them to a SerDe, with its columns among them. */
  public static TableMapping of(Map<String, String> properties) {
    return new TableMapping(properties);
  }

  public static TableMapping of(Properties properties) {
    Map<String, String> strings = new HashMap<>();
    for (String name : properties.stringPropertyNames()) {
      strings.put(name, properties.getProperty(name));
    }
    return of(strings);
  }

  /** Pairs columns with the table's and its SerDe's properties. */
  public static TableMapping of(
      List<String> names, List<String> types, Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(properties);
    String delimiter = String.join("", names).contains(",") ? "\0" : ",";
    all.put(NAME_DELIMITER, delimiter);
    all.put(NAMES, String.join(delimiter, names));
    all.put(TYPES, String.join(":", types));
    return of(all);
  }

  /** Reads ImportTsv's column list. Each column is a STRING, named by its entry. */
  public static TableMapping fromImportTsv(String table, String columns) {
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (String entry : columns.split(",", -1)) {
      names.add(entry.trim());
      types.add(entry.trim().equals("HBASE_TS_KEY") ? "bigint" : "string");
    }
    if (!names.contains("HBASE_ROW_KEY")) {
      throw new HivebaseException(
          "The columns \"" + columns + "\" lack HBASE_ROW_KEY, which marks the row key's field.");
    }
    Map<String, String> properties = new HashMap<>();
    properties.put(TABLE_NAME, table);
    properties.put(IMPORT_TSV_COLUMNS, columns);
    return of(names, types, properties);
  }

  /** Rebuilds a mapping from {@link #save}. */
  public static TableMapping load(String saved) {
    Map<String, String> properties = new HashMap<>();
    for (String pair : saved.split(",")) {
      String[] parts = pair.split(":", -1);
      properties.put(fromBase64(parts[0]), fromBase64(parts[1]));
    }
    return of(properties);
  }

  /** The mapping as one line that XML and Hadoop's variable expansion leave alone. */
  public String save() {
    StringJoiner saved = new StringJoiner(",");
    for (Map.Entry<String, String> property : properties.entrySet()) {
      saved.add(toBase64(property.getKey()) + ":" + toBase64(property.getValue()));
    }
    return saved.toString();
  }

  private static String toBase64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
  }

  private static String fromBase64(String text) {
    return new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
  }

  private static List<MappingEntry> entries(
      Map<String, String> properties, List<String> names, List<ColumnType> types, boolean stock) {
    List<MappingEntry> entries = new ArrayList<>();
    if (properties.containsKey(IMPORT_TSV_COLUMNS)) {
      for (String name : names) {
        entries.add(MappingEntry.parseImportTsv(name));
      }
      return entries;
    }
    String mapping = properties.get(COLUMNS_MAPPING);
    if (mapping == null) {
      mapping = byName(names, types, Setting.FAMILY.getValue(properties));
    }
    boolean prefixes =
        Boolean.parseBoolean(properties.getOrDefault(COLUMNS_MAPPING + ".regex.matching", "true"));
    for (String entry : mapping.trim().split(",")) {
      entries.add(MappingEntry.parse(entry.trim(), prefixes, !stock));
    }
    return entries;
  }

  private static String byName(List<String> names, List<ColumnType> types, String family) {
    StringJoiner mapping = new StringJoiner(",");
    mapping.add(":key" + storageByName(types.get(0)));
    for (int i = 1; i < names.size(); i++) {
      mapping.add(entryByName(family, names.get(i), types.get(i)));
    }
    return mapping.toString();
  }

  /** The entry of a column whose qualifier is its name. */
  public static String entryByName(String family, String column, ColumnType type) {
    return family + ":" + escape(column) + storageByName(type);
  }

  /** The mapping is ours to choose, so raw storage for BINARY is no guess. */
  private static String storageByName(ColumnType type) {
    return type.kind() == Kind.BINARY ? "#b" : "";
  }

  private static String escape(String qualifier) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < qualifier.length(); i++) {
      char next = qualifier.charAt(i);
      boolean edge = i == 0 || i == qualifier.length() - 1;
      if (",:#\\*".indexOf(next) >= 0 || (next <= ' ' && edge)) {
        escaped.append(String.format("\\x%02X", (int) next));
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }

  private static void checkPairs(List<String> names, List<MappingEntry> entries, boolean implicit) {
    if (names.size() != entries.size()) {
      int paired = Math.min(names.size(), entries.size());
      throw new HivebaseException(
          String.format(
              "The table has %d columns, but its mapping has %d entries%s, so %s. Columns and"
                  + " entries are paired by position.",
              names.size(),
              entries.size(),
              implicit ? " with the implied :key" : "",
              names.size() > paired
                  ? "column " + names.get(paired) + " has no entry"
                  : "entry \"" + entries.get(paired).text + "\" has no column"));
    }
    Map<Object, Integer> places = new HashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      Integer earlier = places.putIfAbsent(entries.get(i).place(), i);
      if (earlier != null) {
        throw MappingEntry.refusal(
            entries.get(i).text,
            "it is given twice, for columns " + names.get(earlier) + " and " + names.get(i));
      }
    }
  }

  private static long putTimestamp(String text) {
    try {
      return Math.max(-1, Long.parseLong(text.trim()));
    } catch (NumberFormatException e) {
      throw new HivebaseException(
          PUT_TIMESTAMP + " is \"" + text + "\", but must be milliseconds since 1970.", e);
    }
  }

  /** Whether a property of two allowed values has the second, which is not its default. */
  static boolean choice(Map<String, String> properties, String name, String usual, String other) {
    String value = properties.getOrDefault(name, "");
    if (!value.isEmpty() && !value.equalsIgnoreCase(usual) && !value.equalsIgnoreCase(other)) {
      throw new HivebaseException(
          name + " is \"" + value + "\", but must be " + usual + " or " + other + ".");
    }
    return value.equalsIgnoreCase(other);
  }

  /** The HBase table that the properties name, or else the one named after Hive's table. */
  public static String tableName(Map<String, String> properties) {
    String name = properties.get(TABLE_NAME);
    if (name != null) {
      return name;
    }
    name = properties.getOrDefault("name", "").toLowerCase(Locale.ROOT);
    return name.startsWith("default.") ? name.substring("default.".length()) : name;
  }

  public String tableName() {
    return tableName(properties);
  }

  /** All that the mapping was made from; {@link #of(Map)} makes it again. */
  public Map<String, String> properties() {
    return properties;
  }

  /** The columns in Hive's order. */
  public List<Column> columns() {
    return columns;
  }

  public Column key() {
    return key;
  }

  public @Nullable Column timestamp() {
    return timestamp;
  }

  /** The mapped families, in the order of their first columns. */
  public List<String> families() {
    return families;
  }

  /** The timestamp that the table gives to every cell written, or -1. */
  public long putTimestamp() {
    return putTimestamp;
  }

  public boolean unreadableIsNull() {
    return unreadableIsNull;
  }

  /** What CREATE refuses, though a table of Hive's handler may have it. Each names its entry. */
  public List<String> mistakes() {
    return Mistakes.in(columns, implicitKey);
  }

  /** The entries, with the key's among them. Hive's parser takes escapes as plain characters. */
  public String stockMapping() {
    StringJoiner mapping = new StringJoiner(",");
    for (Column column : columns) {
      mapping.add(column.entry());
    }
    return mapping.toString();
  }

  /** The column of a cell: the one that names it, or else the map with the longest prefix. */
  public @Nullable Column owner(
      byte[] family, int familyOffset, int familyLength, byte[] qualifier, int offset, int length) {
    Column map = null;
    for (Column column : columns) {
      if (column.covers(qualifier, offset, length)
          && column.inFamily(family, familyOffset, familyLength)) {
        if (column.role() == Role.CELL) {
          return column;
        }
        if (map == null || column.qualifier().length > map.qualifier().length) {
          map = column;
        }
      }
    }
    return map;
  }
}
