package io.hivebase.handler.read;

import java.math.BigDecimal;
import java.util.Objects;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** The value of an expression that is the same for every row. */
final class Constant {
  private final ObjectInspector inspector;
  private final @Nullable Object data;

  private Constant(ObjectInspector inspector, @Nullable Object data) {
    this.inspector = inspector;
    this.data = data;
  }

  /** Null if the expression is not constant. Hive leaves some, such as unhex('01'), unfolded. */
  static @Nullable Constant of(ExprNodeDesc expression) {
    if (!isConstant(expression)) {
      return null;
    }
    ObjectInspector inspector;
    try {
      inspector = ExprNodeEvaluatorFactory.get(expression.clone()).initialize(null);
    } catch (HiveException e) {
      // Hive evaluates it too, and reports the error in its own place.
      return null;
    }
    return inspector instanceof ConstantObjectInspector
        ? new Constant(inspector, ((ConstantObjectInspector) inspector).getWritableConstantValue())
        : null;
  }

  private static boolean isConstant(ExprNodeDesc expression) {
    return expression instanceof ExprNodeConstantDesc
        || (expression instanceof ExprNodeGenericFuncDesc
            && FunctionRegistry.isDeterministic(
                ((ExprNodeGenericFuncDesc) expression).getGenericUDF())
            && expression.getChildren().stream().allMatch(Constant::isConstant));
  }

  boolean isNull() {
    return data == null;
  }

  TypeInfo type() {
    return TypeInfoUtils.getTypeInfoFromObjectInspector(inspector);
  }

  Constant field(int index) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    StructField field = struct.getAllStructFieldRefs().get(index);
    return new Constant(field.getFieldObjectInspector(), struct.getStructFieldData(data, field));
  }

  /** Text as a String, a finite number as a BigDecimal, and other primitives as Hive has them. */
  @Nullable Object value() {
    if (data == null || !(inspector instanceof PrimitiveObjectInspector)) {
      return null;
    }
    Object value = ((PrimitiveObjectInspector) inspector).getPrimitiveJavaObject(data);
    if (value instanceof HiveBaseChar) {
      return ((HiveBaseChar) value).getValue();
    } else if (value instanceof HiveDecimal) {
      return ((HiveDecimal) value).bigDecimalValue();
    } else if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number) ? new BigDecimal(number) : null;
    }
    return value instanceof Number ? BigDecimal.valueOf(((Number) value).longValue()) : value;
  }

  /** The day of a DATE or TIMESTAMP, counted from 1970. */
  long epochDay() {
    Object value = Objects.requireNonNull(value());
    long millis =
        value instanceof Date ? ((Date) value).toEpochMilli() : ((Timestamp) value).toEpochMilli();
    return Math.floorDiv(millis, 86_400_000L);
  }
}
