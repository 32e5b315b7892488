package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.TableMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one field of a record can fill: a column, or one field of a struct key. */
final class Slot {
  static final int WHOLE = -1;

  final Column column;
  final int keyField;
  final ColumnType type;
  final String name;

  /** Other names that a header may use, where no slot has them as its own. */
  final List<String> aliases;

  private Slot(Column column, int keyField, ColumnType type, String name, String... aliases) {
    this.column = column;
    this.keyField = keyField;
    this.type = type;
    this.name = name;
    this.aliases = Arrays.asList(aliases);
  }

  /** The slots in the order of a file with no header. Family maps have none. */
  static List<Slot> of(TableMapping mapping, boolean untyped) {
    List<Slot> slots = new ArrayList<>();
    for (Column column : mapping.columns()) {
      ColumnType type = column.type();
      if (column.role() == Column.Role.KEY && type.kind() == ColumnType.Kind.STRUCT) {
        for (int i = 0; i < type.children().size(); i++) {
          String field = type.fieldNames().get(i);
          slots.add(
              new Slot(column, i, type.children().get(i), column.name() + "." + field, field));
        }
      } else if (column.role() != Column.Role.MAP) {
        slots.add(new Slot(column, WHOLE, type, column.name(), aliases(column, untyped)));
      }
    }
    return slots;
  }

  private static String[] aliases(Column column, boolean untyped) {
    if (untyped && column.role() == Column.Role.KEY) {
      return new String[] {"key", "id", "row", "rowkey", "row_key"};
    }
    if (untyped && column.role() == Column.Role.TIMESTAMP) {
      return new String[] {"ts", "timestamp"};
    }
    return untyped ? new String[] {new String(column.qualifier(), UTF_8)} : new String[0];
  }

  boolean isKey() {
    return column.role() == Column.Role.KEY;
  }

  @Override
  public String toString() {
    return keyField == WHOLE ? column.toString() : column + ", field " + aliases.get(0);
  }
}
