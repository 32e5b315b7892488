package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code ensure(condition, message)}: Hive's assert_true, with a message. */
@Description(
    name = "ensure",
    value = "_FUNC_(condition, message) - true, or fails the statement with the message",
    extended =
        "A NULL condition fails too. With constant arguments it fails as the statement compiles.\n"
            + "Example: SELECT * FROM t WHERE _FUNC_(age >= 0, concat('Bad age for ', name)).")
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class Ensure extends GenericUDF implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient PrimitiveObjectInspector conditions;
  private transient PrimitiveObjectInspector messages;

  @Override
  public ObjectInspector initialize(ObjectInspector[] inspectors) throws UDFArgumentException {
    Arguments arguments = new Arguments("ensure", inspectors);
    arguments.requireCount(2, 2, "(condition, message)");
    if (arguments.category(0) != PrimitiveCategory.BOOLEAN) {
      throw arguments.wrongType(0, "boolean");
    }
    if (arguments.category(1) != PrimitiveCategory.STRING) {
      throw arguments.wrongType(1, "string");
    }
    conditions = (PrimitiveObjectInspector) inspectors[0];
    messages = (PrimitiveObjectInspector) inspectors[1];
    return PrimitiveObjectInspectorFactory.javaBooleanObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object condition = arguments[0].get();
    if (condition == null || !PrimitiveObjectInspectorUtils.getBoolean(condition, conditions)) {
      throw new HiveException(
          "ensure: " + PrimitiveObjectInspectorUtils.getString(arguments[1].get(), messages));
    }
    return true;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("ensure", children);
  }
}
