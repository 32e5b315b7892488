package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.CellText;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** {@code escape_bytes(bytes)}: any bytes as one field of a line of text. */
@Description(
    name = "escape_bytes",
    value = "_FUNC_(bytes) - a string or binary as one line of text; NULL for NULL",
    extended =
        "Control bytes, the backslash and bytes that are not UTF-8 become \\xNN, which hivebase"
            + " load --format cells reads back.\nExample: _FUNC_(unhex('610962')) is a\\x09b.")
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class EscapeBytes extends GenericUDF implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient PrimitiveObjectInspector source;
  private transient ByteSink escaped;
  private transient Text result;

  @Override
  public ObjectInspector initialize(ObjectInspector[] inspectors) throws UDFArgumentException {
    Arguments arguments = new Arguments("escape_bytes", inspectors);
    arguments.requireCount(1, 1, "(bytes)");
    source = arguments.bytes(0);
    escaped = new ByteSink();
    result = new Text();
    return PrimitiveObjectInspectorFactory.writableStringObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object value = arguments[0].get();
    if (value == null) {
      return null;
    }
    BinaryComparable bytes = (BinaryComparable) source.getPrimitiveWritableObject(value);
    escaped.clear();
    CellText.escape(bytes.getBytes(), 0, bytes.getLength(), escaped);
    result.set(escaped.array(), 0, escaped.length());
    return result;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("escape_bytes", children);
  }
}
