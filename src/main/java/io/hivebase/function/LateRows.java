package io.hivebase.function;

import java.lang.reflect.Field;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.ql.udf.generic.UDTFCollector;
import org.jspecify.annotations.Nullable;

/** Tells whether a table function may hold its rows back until after their input rows. */
final class LateRows {
  private LateRows() {}

  /**
   * It may not under LATERAL VIEW, which would pair them with another row, nor in a fetch-only
   * plan, which can drop rows that come at the close. Hive has no API that says which operator is
   * next.
   */
  static boolean areSafeFor(GenericUDTF function) {
    if (MapredContext.get() == null) {
      return false;
    }
    Object collector = field(GenericUDTF.class, "collector", function);
    if (!(collector instanceof UDTFCollector)) {
      return false;
    }
    Object operator = field(UDTFCollector.class, "op", collector);
    return operator instanceof UDTFOperator && !feedsLateralView((UDTFOperator) operator);
  }

  /** The optimiser may put filters between the function and the join with its input rows. */
  private static boolean feedsLateralView(Operator<?> operator) {
    for (Operator<?> child : operator.getChildOperators()) {
      if (child instanceof LateralViewJoinOperator
          || (!(child instanceof LateralViewForwardOperator) && feedsLateralView(child))) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Object field(Class<?> type, String name, Object owner) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      // On a Hive that keeps these elsewhere, going row by row is slower but still right.
      return null;
    }
  }
}
