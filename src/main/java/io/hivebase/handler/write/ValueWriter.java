package io.hivebase.handler.write;

import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Codec;
import io.hivebase.mapping.NestedCodec;
import io.hivebase.mapping.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DateObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveCharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveVarcharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.TimestampLocalTZObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.TimestampObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** Writes Hive's objects of one type with that type's codec. */
final class ValueWriter {
  private static final int LONG_DIGITS = 18;

  private final Codec codec;
  private final ObjectInspector inspector;
  private final @Nullable PrimitiveCategory category;
  private final List<ValueWriter> children = new ArrayList<>();
  private final List<Object> items = new ArrayList<>();
  private final Value value = new Value();

  ValueWriter(Codec codec, ObjectInspector inspector) {
    this.codec = codec;
    this.inspector = inspector;
    category =
        inspector instanceof PrimitiveObjectInspector
            ? ((PrimitiveObjectInspector) inspector).getPrimitiveCategory()
            : null;
    if (codec instanceof NestedCodec) {
      List<Codec> fields = ((NestedCodec) codec).fields();
      for (ObjectInspector child : childrenOf(inspector)) {
        children.add(new ValueWriter(fields.get(children.size()), child));
      }
    }
  }

  private static List<ObjectInspector> childrenOf(ObjectInspector inspector) {
    List<ObjectInspector> children = new ArrayList<>();
    if (inspector instanceof ListObjectInspector) {
      children.add(((ListObjectInspector) inspector).getListElementObjectInspector());
    } else if (inspector instanceof MapObjectInspector) {
      children.add(((MapObjectInspector) inspector).getMapKeyObjectInspector());
      children.add(((MapObjectInspector) inspector).getMapValueObjectInspector());
    } else if (inspector instanceof StructObjectInspector) {
      for (StructField field : ((StructObjectInspector) inspector).getAllStructFieldRefs()) {
        children.add(field.getFieldObjectInspector());
      }
    }
    return children;
  }

  /** Takes the object to write next, and tells whether it is anything but NULL. */
  boolean take(@Nullable Object object) {
    if (object == null) {
      return false;
    }
    if (category != null) {
      return takePrimitive(category, object);
    }
    items.clear();
    if (inspector instanceof MapObjectInspector) {
      Map<?, ?> map = ((MapObjectInspector) inspector).getMap(object);
      if (map != null) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          items.add(entry.getKey());
          items.add(entry.getValue());
        }
      }
      return map != null;
    }
    List<?> list = items;
    if (inspector instanceof ListObjectInspector) {
      list = ((ListObjectInspector) inspector).getList(object);
    } else if (inspector instanceof StructObjectInspector) {
      list = ((StructObjectInspector) inspector).getStructFieldsDataAsList(object);
    }
    if (list != null) {
      items.addAll(list);
    }
    return list != null;
  }

  /** The primitive that was taken last. */
  Value value() {
    return value;
  }

  /** Appends the bytes of the object that was taken last. */
  void write(ByteSink out) {
    if (children.isEmpty()) {
      codec.encode(value, out);
      return;
    }
    NestedCodec nested = (NestedCodec) codec;
    int start = out.length();
    for (int i = 0; i < items.size(); i++) {
      ValueWriter child = children.get(i % children.size());
      if (child.take(items.get(i))) {
        int itemStart = nested.beginItem(i, out);
        child.write(out);
        nested.endItem(i, itemStart, out);
      } else {
        nested.nullItem(i, items.size(), out);
      }
    }
    nested.end(items.size(), start, out);
  }

  private boolean takePrimitive(PrimitiveCategory kind, Object object) {
    switch (kind) {
      case VOID:
        return false;
      case STRING:
        return takeBytes(((StringObjectInspector) inspector).getPrimitiveWritableObject(object));
      case VARCHAR:
        return takeBytes(
            ((HiveVarcharObjectInspector) inspector)
                .getPrimitiveWritableObject(object)
                .getTextValue());
      case CHAR:
        return takeBytes(
            ((HiveCharObjectInspector) inspector)
                .getPrimitiveWritableObject(object)
                .getTextValue());
      case BINARY:
        return takeBytes(((BinaryObjectInspector) inspector).getPrimitiveWritableObject(object));
      case DECIMAL:
        return takeDecimal(
            ((HiveDecimalObjectInspector) inspector).getPrimitiveWritableObject(object));
      case BOOLEAN:
        value.setLong(((BooleanObjectInspector) inspector).get(object) ? 1 : 0);
        return true;
      case BYTE:
        value.setLong(((ByteObjectInspector) inspector).get(object));
        return true;
      case SHORT:
        value.setLong(((ShortObjectInspector) inspector).get(object));
        return true;
      case INT:
        value.setLong(((IntObjectInspector) inspector).get(object));
        return true;
      case LONG:
        value.setLong(((LongObjectInspector) inspector).get(object));
        return true;
      case FLOAT:
        value.setDouble(((FloatObjectInspector) inspector).get(object));
        return true;
      case DOUBLE:
        value.setDouble(((DoubleObjectInspector) inspector).get(object));
        return true;
      case DATE:
        value.setLong(
            ((DateObjectInspector) inspector).getPrimitiveWritableObject(object).getDays());
        return true;
      case TIMESTAMP:
        Timestamp time = ((TimestampObjectInspector) inspector).getPrimitiveJavaObject(object);
        value.setTimestamp(time.toEpochSecond(), time.getNanos());
        return true;
      case TIMESTAMPLOCALTZ:
        Instant instant =
            ((TimestampLocalTZObjectInspector) inspector)
                .getPrimitiveJavaObject(object)
                .getZonedDateTime()
                .toInstant();
        value.setTimestamp(instant.getEpochSecond(), instant.getNano());
        return true;
      default:
        throw new BadValueException("cannot store a value of type " + inspector.getTypeName());
    }
  }

  private boolean takeBytes(@Nullable BinaryComparable bytes) {
    if (bytes != null) {
      value.setBytes(bytes.getBytes(), 0, bytes.getLength());
    }
    return bytes != null;
  }

  private boolean takeDecimal(@Nullable HiveDecimalWritable decimal) {
    if (decimal == null || !decimal.isSet()) {
      return false;
    }
    if (decimal.precision() <= LONG_DIGITS) {
      value.setDecimal(decimal.serialize64(decimal.scale()), decimal.scale());
    } else {
      value.setDecimal(decimal.getHiveDecimal().bigDecimalValue());
    }
    return true;
  }
}
