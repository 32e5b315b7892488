package io.hivebase.handler.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.range.Condition;
import io.hivebase.handler.range.Values;
import io.hivebase.handler.range.Values.Comparison;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.ColumnType.Kind;
import io.hivebase.mapping.TableMapping;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.jspecify.annotations.Nullable;

/** A cell, the key or a field of the key in a predicate, under casts that keep its order. */
final class Operand {
  private final int column;
  private final int field;
  private final ColumnType type;
  private final Conversions conversions;

  private Operand(int column, int field, ColumnType type, Conversions conversions) {
    this.column = column;
    this.field = field;
    this.type = type;
    this.conversions = conversions;
  }

  static @Nullable Operand of(TableMapping mapping, ExprNodeDesc expression) {
    if (FunctionRegistry.isOpCast(expression)) {
      Operand inner = of(mapping, expression.getChildren().get(0));
      Conversions cast = inner == null ? null : inner.conversions.cast(expression.getTypeInfo());
      return inner == null || cast == null
          ? null
          : new Operand(inner.column, inner.field, inner.type, cast);
    }
    boolean isField = expression instanceof ExprNodeFieldDesc;
    Column column = column(mapping, isField ? expression.getChildren().get(0) : expression);
    if (column == null || (isField && column.role() != Column.Role.KEY)) {
      return null;
    }
    ColumnType type = column.type();
    int field = Condition.WHOLE;
    if (isField) {
      String name = ((ExprNodeFieldDesc) expression).getFieldName();
      for (int i = 0; i < type.fieldNames().size(); i++) {
        field = type.fieldNames().get(i).equalsIgnoreCase(name) ? i : field;
      }
      if (field == Condition.WHOLE) {
        return null;
      }
      type = type.children().get(field);
    }
    if (type.kind() == Kind.CHAR && mapping.properties().containsKey(serdeConstants.ESCAPE_CHAR)) {
      return null;
    }
    return new Operand(column.index(), field, type, Conversions.of(expression.getTypeInfo()));
  }

  private static @Nullable Column column(TableMapping mapping, ExprNodeDesc expression) {
    if (expression instanceof ExprNodeColumnDesc) {
      for (Column column : mapping.columns()) {
        if (column.name().equalsIgnoreCase(((ExprNodeColumnDesc) expression).getColumn())) {
          boolean stored = column.role() == Column.Role.KEY || column.role() == Column.Role.CELL;
          return stored && !column.custom() ? column : null;
        }
      }
    }
    return null;
  }

  Condition notNull() {
    return Condition.test(column, field, ByteRanges.ALL);
  }

  Condition startingWith(String prefix) {
    return (type.kind() == Kind.STRING || type.kind() == Kind.VARCHAR) && isPlain(prefix)
        ? Condition.test(column, field, Values.startingWith(prefix.getBytes(UTF_8)))
        : notNull();
  }

  /** The comparison holds for one of the constants, which Hive converts to one common type. */
  Condition compared(Comparison comparison, List<Constant> constants) {
    Conversions all = conversions;
    for (Constant constant : constants) {
      all = all == null ? null : all.comparedWith(constant.type());
    }
    List<ByteRanges> values = new ArrayList<>();
    for (Constant constant : constants) {
      ByteRanges each = all == null ? null : values(comparison, constant, all);
      if (each == null) {
        return notNull();
      }
      values.add(each);
    }
    return Condition.test(column, field, ByteRanges.union(values));
  }

  private @Nullable ByteRanges values(Comparison comparison, Constant constant, Conversions all) {
    Object value = constant.value();
    if (value instanceof BigDecimal) {
      BigDecimal number = (BigDecimal) value;
      return all.keepsOrderAround(number) ? Values.ofNumber(type, comparison, number) : null;
    } else if (value instanceof byte[]) {
      return Values.ofBytes(comparison, (byte[]) value);
    } else if (value instanceof String && isPlain((String) value)) {
      if (type.kind() != Kind.CHAR) {
        return Values.ofBytes(comparison, ((String) value).getBytes(UTF_8));
      }
      // Hive orders CHAR values with their padding in some comparisons and without it in others.
      String stripped = ((String) value).replaceFirst(" +\\z", "");
      return comparison == Comparison.EQUAL
          ? Values.ofBytes(comparison, stripped.getBytes(UTF_8))
          : null;
    } else if (type.kind() == Kind.DATE) {
      return Values.ofNumber(type, comparison, BigDecimal.valueOf(constant.epochDay()));
    } else if (type.kind() == Kind.TIMESTAMP) {
      return Values.ofNumber(type, comparison.orEqual(), BigDecimal.valueOf(constant.epochDay()));
    }
    return null;
  }

  /** Where Hive decodes a cell to a String, any bytes that are not UTF-8 become U+FFFD. */
  private static boolean isPlain(String text) {
    return text.indexOf('\uFFFD') < 0;
  }
}
