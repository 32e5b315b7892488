package io.hivebase.inspect;

import io.hivebase.mapping.TableMapping;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints the statement that maps an HBase table. */
final class Definition {
  static final String OUR_HANDLER = "io.hivebase.handler.HivebaseStorageHandler";

  private Definition() {}

  static String mapping(List<Field> fields) {
    return fields.stream().map(Field::entry).collect(Collectors.joining(","));
  }

  static String create(
      String name, List<Field> fields, String handler, Map<String, String> properties) {
    StringBuilder sql = new StringBuilder("CREATE EXTERNAL TABLE " + Hql.table(name) + " (\n");
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      for (String doubt : field.doubts) {
        sql.append("  ").append(Hql.comment(field.name + ": " + doubt)).append('\n');
      }
      sql.append("  ").append(Hql.identifier(field.name)).append(' ').append(field.type);
      sql.append(i + 1 < fields.size() ? ",\n" : "\n");
    }
    return sql.append(")\nSTORED BY ")
        .append(Hql.literal(handler))
        .append("\nWITH SERDEPROPERTIES (")
        .append(property(TableMapping.COLUMNS_MAPPING, mapping(fields)))
        .append(")\nTBLPROPERTIES (")
        .append(
            properties.entrySet().stream()
                .map(property -> property(property.getKey(), property.getValue()))
                .collect(Collectors.joining(",\n  ")))
        .append(");")
        .toString();
  }

  static String property(String name, String value) {
    return Hql.literal(name) + " = " + Hql.literal(value);
  }
}
