package io.hivebase.mapping;

import io.hivebase.mapping.Column.Role;
import io.hivebase.mapping.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds entries that Hive's handler accepts, though they hardly do what their author meant. */
final class Mistakes {
  private Mistakes() {}

  static List<String> in(List<Column> columns, boolean implicitKey) {
    List<String> found = new ArrayList<>();
    for (Column column : columns) {
      String mistake = in(column);
      if (mistake != null) {
        found.add("Mapping entry \"" + column.entry() + "\" for " + column + ": " + mistake + ".");
      }
    }
    if (implicitKey && columns.get(0).name().equalsIgnoreCase(spelling(columns.get(1)))) {
      found.add(
          "Mapping entry \""
              + columns.get(1).entry()
              + "\" falls to "
              + columns.get(1)
              + ", because a mapping without :key takes the first column, "
              + columns.get(0).name()
              + ", as the row key. Write :key where the key column is.");
    }
    return found;
  }

  private static String spelling(Column column) {
    return column.parsedEntry().spelling;
  }

  private static @Nullable String in(Column column) {
    String spelling = spelling(column);
    String family = column.familyName();
    if (!family.equals(family.trim()) || !spelling.equals(spelling.trim())) {
      return "the space would be part of the name; remove it, or write it \\x20 in a qualifier";
    }
    if (column.role() == Role.MAP) {
      String literal = spelling.replace("\\x", "");
      for (char symbol : "[](){}*+?|^$\\".toCharArray()) {
        if (literal.indexOf(symbol) >= 0) {
          return String.format(
              "what precedes .* is a plain prefix, not a regular expression; if %s is part of the"
                  + " prefix, write it \\x%02X",
              symbol, (int) symbol);
        }
      }
      if (isGuessed(column.mapKeyCodec(), column, 0) || isGuessed(column.codec(), column, 1)) {
        return "say how BINARY is stored, b for raw bytes or s for base64, as in #s:b";
      }
    } else if (isGuessed(column.codec(), column, 0) && !column.custom()) {
      return "say how BINARY is stored: #b for raw bytes or #s for base64";
    }
    return null;
  }

  private static boolean isGuessed(Codec codec, Column column, int part) {
    String[] options = column.parsedEntry().storage.split(":");
    return codec.type().kind() == Kind.BINARY
        && !codec.binary()
        && !(part < options.length && options[part].startsWith("s"));
  }
}
