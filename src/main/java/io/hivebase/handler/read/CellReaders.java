package io.hivebase.handler.read;

import io.hivebase.compat.HiveMethods;
import io.hivebase.mapping.Codec;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.StructCodec;
import io.hivebase.mapping.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.ByteArrayRef;
import org.apache.hadoop.hive.serde2.lazy.LazyFactory;
import org.apache.hadoop.hive.serde2.lazy.LazyObject;
import org.apache.hadoop.hive.serde2.lazy.LazySerDeParameters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.ObjectInspectorOptions;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Makes each column's reader and the inspector that goes with it. Primitives and keys made of them
 * are read into Writables. Other nested values are checked, and left to Hive's lazy objects.
 */
final class CellReaders {
  private static final int CELL_LEVEL = 1;
  private static final int MAP_VALUE_LEVEL = 3;

  private final LazySerDeParameters text;

  CellReaders(LazySerDeParameters text) {
    this.text = text;
  }

  ObjectInspector inspector(Column column) throws SerDeException {
    TypeInfo type = type(column);
    if (column.role() == Column.Role.MAP) {
      MapTypeInfo map = (MapTypeInfo) type;
      return ObjectInspectorFactory.getStandardMapObjectInspector(
          inspector(map.getMapKeyTypeInfo(), MAP_VALUE_LEVEL),
          inspector(map.getMapValueTypeInfo(), MAP_VALUE_LEVEL));
    }
    return isFlatKey(column)
        ? TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type)
        : inspector(type, CELL_LEVEL);
  }

  private ObjectInspector inspector(TypeInfo type, int level) throws SerDeException {
    return type instanceof PrimitiveTypeInfo
        ? TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type)
        : LazyFactory.createLazyObjectInspector(type, level, text, ObjectInspectorOptions.JAVA);
  }

  /** For the key or a cell. */
  CellReader of(Column column) throws SerDeException {
    return isFlatKey(column)
        ? flatKey((StructCodec) column.codec(), (StructTypeInfo) type(column))
        : readers(column.codec(), type(column), CELL_LEVEL).get();
  }

  MapReader ofMap(Column column) throws SerDeException {
    MapTypeInfo map = (MapTypeInfo) type(column);
    return new MapReader(
        column,
        readers(column.mapKeyCodec(), map.getMapKeyTypeInfo(), MAP_VALUE_LEVEL),
        readers(column.codec(), map.getMapValueTypeInfo(), MAP_VALUE_LEVEL));
  }

  private Supplier<CellReader> readers(Codec codec, TypeInfo type, int level)
      throws SerDeException {
    if (type instanceof PrimitiveTypeInfo) {
      return () -> new PrimitiveReader(codec, (PrimitiveTypeInfo) type);
    }
    ObjectInspector inspector = inspector(type, level);
    return () -> nested(codec, LazyFactory.createLazyObject(inspector));
  }

  private static CellReader nested(Codec codec, LazyObject<?> lazy) {
    Value value = new Value();
    ByteArrayRef reference = new ByteArrayRef();
    return (bytes, offset, length) -> {
      if (!codec.decode(bytes, offset, length, value)) {
        return null;
      }
      reference.setData(bytes);
      lazy.init(reference, offset, length);
      return lazy.getObject();
    };
  }

  private static CellReader flatKey(StructCodec codec, StructTypeInfo type) {
    List<TypeInfo> types = HiveMethods.getFieldTypes(type);
    PrimitiveReader[] fields = new PrimitiveReader[types.size()];
    Arrays.setAll(
        fields, i -> new PrimitiveReader(codec.fields().get(i), (PrimitiveTypeInfo) types.get(i)));
    Value[] values = Arrays.stream(fields).map(PrimitiveReader::value).toArray(Value[]::new);
    Object[] struct = new Object[fields.length];
    return (bytes, offset, length) -> {
      codec.decodeFields(bytes, offset, length, values);
      for (int i = 0; i < struct.length; i++) {
        struct[i] = values[i].isNull() ? null : fields[i].decoded();
      }
      return struct;
    };
  }

  private static boolean isFlatKey(Column column) {
    return column.role() == Column.Role.KEY
        && column.codec() instanceof StructCodec
        && column.type().children().stream().allMatch(ColumnType::isPrimitive);
  }

  private TypeInfo type(Column column) {
    return text.getColumnTypes().get(column.index());
  }
}
