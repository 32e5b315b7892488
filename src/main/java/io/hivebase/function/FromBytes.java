package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import io.hivebase.mapping.Printable;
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
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** {@code from_bytes(bytes, 'type' [, offset])}: reads what a Java client of HBase wrote. */
@Description(
    name = "from_bytes",
    value =
        "_FUNC_(bytes, 'type' [, offset]) - reads what HBase's Bytes.toBytes wrote; NULL for NULL",
    extended =
        "Example: _FUNC_(unhex('0000000100000007'), 'int', 4) is 7.\n"
            + "Without an offset the bytes must have exactly the type's width. With one, counted"
            + " from 0, more may follow; text, binary and decimal take all the rest.\nTypes: "
            + BytesDecoder.TYPES)
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class FromBytes extends GenericUDF implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient PrimitiveObjectInspector source;
  private transient BytesDecoder decoder;
  private transient PrimitiveObjectInspector values;
  private transient @Nullable PrimitiveObjectInspector offsets;

  @Override
  public ObjectInspector initialize(ObjectInspector[] inspectors) throws UDFArgumentException {
    Arguments arguments = new Arguments("from_bytes", inspectors);
    arguments.requireCount(2, 3, "(bytes, 'type' [, offset])");
    source = arguments.bytes(0);
    String typeName = arguments.constantText(1, "the type", "int");
    BytesDecoder named = BytesDecoder.of(typeName);
    if (named == null) {
      throw arguments.error(
          "the type cannot be '" + typeName + "'. Allowed: " + BytesDecoder.TYPES + ".");
    }
    decoder = named;
    if (inspectors.length == 3) {
      if (!arguments.isInteger(2) && arguments.category(2) != PrimitiveCategory.VOID) {
        throw arguments.wrongType(2, "tinyint, smallint, int, bigint");
      }
      offsets = (PrimitiveObjectInspector) inspectors[2];
    }
    // Hive folds constant calls only if they give writables.
    values = PrimitiveObjectInspectorFactory.getPrimitiveJavaObjectInspector(decoder.type);
    return PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(decoder.type);
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object value = arguments[0].get();
    if (value == null || (offsets != null && arguments[2].get() == null)) {
      return null;
    }
    BinaryComparable bytes = (BinaryComparable) source.getPrimitiveWritableObject(value);
    long offset =
        offsets == null ? 0 : PrimitiveObjectInspectorUtils.getLong(arguments[2].get(), offsets);
    long left = bytes.getLength() - offset;
    boolean fixed = decoder.width != BytesDecoder.REST;
    if (offsets == null && fixed && left != decoder.width) {
      throw unreadable(
          bytes,
          "it takes " + decoder.width + ". Name another type, or give an offset to read a part.");
    }
    if (offset < 0 || left < Math.max(decoder.width, 0)) {
      throw unreadable(bytes, "it does not fit at offset " + offset + ". Offsets count from 0.");
    }
    Object result = decoder.read(bytes.getBytes(), (int) offset, (int) left);
    if (result == null) {
      throw unreadable(bytes, "they are no value of that type. Name a wider type, or binary.");
    }
    return values.getPrimitiveWritableObject(result);
  }

  private HiveException unreadable(BinaryComparable bytes, String reason) {
    return new HiveException(
        "from_bytes: cannot read the "
            + bytes.getLength()
            + " bytes "
            + Printable.quote(bytes.getBytes(), 0, bytes.getLength())
            + " as "
            + decoder.type.getTypeName()
            + ": "
            + reason);
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("from_bytes", children);
  }
}
