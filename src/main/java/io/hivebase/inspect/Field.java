package io.hivebase.inspect;

import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A column of a table definition in the making. */
final class Field {
  final String name;
  String type;

  /** The mapping entry up to its storage. */
  String place;

  /** The entry's end, such as {@code #b}, or "". */
  String storage;

  final List<String> doubts = new ArrayList<>();

  Field(String name, String type, String entry) {
    this.name = name;
    this.type = type;
    int hash = (entry + "#").indexOf('#');
    place = entry.substring(0, hash);
    storage = entry.substring(hash);
  }

  static Field of(Column column) {
    return new Field(column.name(), spell(column.type()), column.entry());
  }

  /** Field names of a struct need backquotes if they are reserved words. */
  static String spell(ColumnType type) {
    if (type.isPrimitive()) {
      return type.toString().toUpperCase(Locale.ROOT);
    }
    return type.toString().replaceAll("([^<,:]+):", "`$1`:");
  }

  String entry() {
    return place + storage;
  }

  @Override
  public String toString() {
    return name + " " + type + ", mapped " + entry();
  }
}
