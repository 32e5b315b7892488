package io.hivebase.mapping;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A Hive type, without Hive. */
public final class ColumnType {
  /** The types that a Hive table can have. */
  public enum Kind {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    VARCHAR,
    CHAR,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_TZ,
    ARRAY,
    MAP,
    STRUCT,
    UNION
  }

  private final Kind kind;
  private final int size;
  private final int scale;
  private final List<ColumnType> children;
  private final List<String> fieldNames;

  ColumnType(Kind kind, int size, int scale, List<ColumnType> children, List<String> fieldNames) {
    this.kind = kind;
    this.size = size;
    this.scale = scale;
    this.children = Collections.unmodifiableList(children);
    this.fieldNames = Collections.unmodifiableList(fieldNames);
  }

  /** Parses a type as Hive prints it, such as {@code map<string,decimal(10,2)>}. */
  public static ColumnType parse(String type) {
    return new TypeParser(type).one();
  }

  public Kind kind() {
    return kind;
  }

  public int precision() {
    return size;
  }

  public int scale() {
    return scale;
  }

  /** The characters that a CHAR or VARCHAR holds. */
  public int maxLength() {
    return size;
  }

  /** An array's element, a map's key and value, or a struct's fields. */
  public List<ColumnType> children() {
    return children;
  }

  public List<String> fieldNames() {
    return fieldNames;
  }

  public boolean isPrimitive() {
    return children.isEmpty();
  }

  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
  }

  /** Whether this type, or one inside it, is of the kind. */
  public boolean contains(Kind wanted) {
    for (ColumnType child : children) {
      if (child.contains(wanted)) {
        return true;
      }
    }
    return kind == wanted;
  }

  @Override
  public String toString() {
    String name = kind == Kind.UNION ? "uniontype" : kind.name().toLowerCase(Locale.ROOT);
    if (!isPrimitive()) {
      StringBuilder text = new StringBuilder(name);
      for (int i = 0; i < children.size(); i++) {
        text.append(i == 0 ? '<' : ',');
        text.append(kind == Kind.STRUCT ? fieldNames.get(i) + ":" : "").append(children.get(i));
      }
      return text.append('>').toString();
    }
    switch (kind) {
      case DECIMAL:
        return name + "(" + size + "," + scale + ")";
      case CHAR:
      case VARCHAR:
        return name + "(" + size + ")";
      case TIMESTAMP_TZ:
        return "timestamp with local time zone";
      default:
        return name;
    }
  }
}
