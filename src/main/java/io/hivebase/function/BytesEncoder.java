package io.hivebase.function;

import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.JavaBytes;
import java.util.Objects;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Appends a Hive value as HBase's {@code Bytes.toBytes} would write it. */
interface BytesEncoder {
  void write(Object value, ByteSink out);

  static BytesEncoder of(Arguments arguments, int index) throws UDFArgumentException {
    TextReader reader = TextReader.ofScalar(arguments.get(index));
    if (reader != null) {
      return (value, out) -> {
        Text text = Objects.requireNonNull(reader.read(value));
        out.write(text.getBytes(), 0, text.getLength());
      };
    }
    BytesEncoder encoder =
        arguments.category(index) == PrimitiveCategory.UNKNOWN
            ? null
            : ofPrimitive((PrimitiveObjectInspector) arguments.get(index));
    if (encoder == null) {
      throw arguments.wrongType(index, BytesDecoder.TYPES);
    }
    return encoder;
  }

  static @Nullable BytesEncoder ofPrimitive(PrimitiveObjectInspector type) {
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return (value, out) ->
            JavaBytes.writeBoolean(PrimitiveObjectInspectorUtils.getBoolean(value, type), out);
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        int width = BytesDecoder.widthOf(type.getPrimitiveCategory());
        return (value, out) ->
            out.writeBigEndian(PrimitiveObjectInspectorUtils.getLong(value, type), width);
      case FLOAT:
        return (value, out) ->
            JavaBytes.writeFloat(PrimitiveObjectInspectorUtils.getFloat(value, type), out);
      case DOUBLE:
        return (value, out) ->
            JavaBytes.writeDouble(PrimitiveObjectInspectorUtils.getDouble(value, type), out);
      case DECIMAL:
        // Not at the type's scale: Hive changes that when it folds a constant.
        return (value, out) -> {
          HiveDecimal decimal = PrimitiveObjectInspectorUtils.getHiveDecimal(value, type);
          JavaBytes.writeDecimal(decimal.bigDecimalValue(), out);
        };
      case BINARY:
        return (value, out) -> {
          BytesWritable bytes = ((BinaryObjectInspector) type).getPrimitiveWritableObject(value);
          out.write(bytes.getBytes(), 0, bytes.getLength());
        };
      default:
        return null;
    }
  }
}
