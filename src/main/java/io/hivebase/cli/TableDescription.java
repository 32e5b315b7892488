package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.TableMapping;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Hive table's columns and properties, read from the rows of DESCRIBE FORMATTED. */
final class TableDescription {
  private final List<String> names = new ArrayList<>();
  private final List<String> types = new ArrayList<>();
  private final Map<String, String> tableProperties = new HashMap<>();
  private final Map<String, String> properties = new HashMap<>();
  private String section = "";
  private String database = "";

  TableDescription(ResultSet rows) throws SQLException {
    while (rows.next()) {
      add(unpad(rows.getString(1)), unpad(rows.getString(2)), unpad(rows.getString(3)));
    }
  }

  private void add(String label, String name, String value) {
    if (label.isEmpty()) {
      if (!name.isEmpty() && section.equals("Table Parameters:")) {
        tableProperties.put(name, unescape(value));
      } else if (!name.isEmpty() && section.equals("Storage Desc Params:")) {
        // A delimiter that is a space cannot be told from Hive's padding, and none is empty.
        properties.put(name, value.isEmpty() && name.endsWith(".delim") ? " " : unescape(value));
      }
    } else if (section.isEmpty() && !name.isEmpty()) {
      if (!label.equals("# col_name")) {
        names.add(unescape(label));
        types.add(unescape(name));
      }
    } else {
      section = label;
      if (label.equals("Database:")) {
        database = name;
      }
    }
  }

  TableMapping toMapping(String table) {
    String name = database + "." + table.toLowerCase(Locale.ROOT);
    // In Hive, too, the table's properties beat the SerDe's.
    properties.putAll(tableProperties);
    properties.put("name", name);
    boolean ours = properties.getOrDefault("storage_handler", "").startsWith("io.hivebase.");
    if (!properties.containsKey("storage_handler")
        || !(ours || properties.containsKey(TableMapping.COLUMNS_MAPPING))) {
      throw new HivebaseException(
          "The Hive table "
              + name
              + " is not stored in HBase: it has no "
              + TableMapping.COLUMNS_MAPPING
              + " under a storage handler.");
    }
    return TableMapping.of(names, types, properties);
  }

  private static String unpad(@Nullable String text) {
    int end = text == null ? 0 : text.length();
    while (text != null && end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text == null ? "" : text.substring(0, end);
  }

  @SuppressWarnings("deprecation") // Its successor is not on the class path of Hadoop 3.1.
  private static String unescape(String text) {
    return text.contains("\\")
        ? org.apache.commons.lang3.StringEscapeUtils.unescapeJava(text)
        : text;
  }
}
