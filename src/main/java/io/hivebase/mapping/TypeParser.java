package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads Hive's type names. */
final class TypeParser {
  private static final int MAX_DEPTH = 100;

  private final String text;
  private int at;

  TypeParser(String text) {
    this.text = text;
  }

  ColumnType one() {
    ColumnType type = type(0);
    require(at == text.length());
    return type;
  }

  /** Hive separates the types of a table's columns by any of three characters. */
  List<ColumnType> list() {
    List<ColumnType> types = new ArrayList<>();
    do {
      types.add(type(0));
    } while (skip(':') || skip(',') || skip(';'));
    require(at == text.length());
    return types;
  }

  private ColumnType type(int depth) {
    require(depth < MAX_DEPTH);
    Kind kind = kind(word().toUpperCase(Locale.ROOT));
    List<ColumnType> children = new ArrayList<>();
    List<String> names = new ArrayList<>();
    int size = kind == Kind.DECIMAL ? 10 : 0;
    int scale = 0;
    if (kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT || kind == Kind.UNION) {
      require(skip('<'));
      do {
        if (kind == Kind.STRUCT) {
          names.add(word());
          require(skip(':'));
        }
        children.add(type(depth + 1));
      } while (skip(','));
      require(skip('>'));
      require(kind != Kind.ARRAY || children.size() == 1);
      require(kind != Kind.MAP || (children.size() == 2 && children.get(0).isPrimitive()));
    } else if (kind == Kind.DECIMAL && skip('(')) {
      size = number();
      scale = skip(',') ? number() : 0;
      require(skip(')') && size >= 1 && size <= 38 && scale <= size);
    } else if (kind == Kind.CHAR || kind == Kind.VARCHAR) {
      require(skip('('));
      size = number();
      require(skip(')') && size >= 1);
    } else if (kind == Kind.TIMESTAMP_TZ && skip('(')) {
      word(); // The session's zone, which is no part of the stored value.
      require(skip(')'));
    }
    return new ColumnType(kind, size, scale, children, names);
  }

  private Kind kind(String name) {
    switch (name) {
      case "INTEGER":
        return Kind.INT;
      case "UNIONTYPE":
        return Kind.UNION;
      case "TIMESTAMP WITH LOCAL TIME ZONE":
        return Kind.TIMESTAMP_TZ;
      default:
        for (Kind kind : Kind.values()) {
          if (kind.name().equals(name)) {
            return kind;
          }
        }
        throw failure();
    }
  }

  private int number() {
    String digits = word();
    require(!digits.isEmpty() && digits.length() <= 5);
    for (int i = 0; i < digits.length(); i++) {
      require(Digits.isDigit(digits.charAt(i)));
    }
    return Integer.parseInt(digits);
  }

  private String word() {
    int start = at;
    while (at < text.length() && "<>(),:;".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at).trim();
  }

  private boolean skip(char symbol) {
    if (at == text.length() || text.charAt(at) != symbol) {
      return false;
    }
    do {
      at++;
    } while (at < text.length() && text.charAt(at) == ' ');
    return true;
  }

  private void require(boolean condition) {
    if (!condition) {
      throw failure();
    }
  }

  private HivebaseException failure() {
    return new HivebaseException("\"" + text + "\" is not a type that an HBase table can hold.");
  }
}
