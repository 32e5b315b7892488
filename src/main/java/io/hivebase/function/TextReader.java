package io.hivebase.function;

import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveCharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveVarcharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Gives the UTF-8 bytes of a Hive value of a text type, with no copy where Hive has them. */
interface TextReader {
  @Nullable Text read(Object value);

  /** The reader of a STRING, VARCHAR, CHAR or bare NULL; null for any other type. */
  static @Nullable TextReader ofScalar(ObjectInspector inspector) {
    switch (Arguments.categoryOf(inspector)) {
      case STRING:
        return ((StringObjectInspector) inspector)::getPrimitiveWritableObject;
      case VARCHAR:
        return value ->
            ((HiveVarcharObjectInspector) inspector)
                .getPrimitiveWritableObject(value)
                .getTextValue();
      case CHAR:
        return value ->
            ((HiveCharObjectInspector) inspector)
                .getPrimitiveWritableObject(value)
                .getStrippedValue();
      case VOID:
        return value -> null;
      default:
        return null;
    }
  }
}
