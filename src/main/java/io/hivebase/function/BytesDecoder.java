package io.hivebase.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.Utf8;
import io.hivebase.mapping.JavaBytes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Reads the bytes of HBase's {@code Bytes.toBytes} as a Java value of one Hive type. */
final class BytesDecoder {
  static final String TYPES =
      "boolean, tinyint, smallint, int, bigint, float, double, decimal(p,s), string, varchar(n),"
          + " char(n), binary";

  /** The width of a type that takes all the bytes that are left. */
  static final int REST = -1;

  private static final int UNSUPPORTED = 0;
  private static final int MIN_DECIMAL_BYTES = 5;
  private static final int MAX_DECIMAL_BYTES = 64;

  final PrimitiveTypeInfo type;
  final int width;

  private BytesDecoder(PrimitiveTypeInfo type) {
    this.type = type;
    width = widthOf(type.getPrimitiveCategory());
  }

  /** The decoder of a type given by name, or null if there is none. */
  static @Nullable BytesDecoder of(String typeName) {
    List<TypeInfo> types;
    try {
      types =
          TypeInfoUtils.getTypeInfosFromTypeString(
              typeName.toLowerCase(Locale.ROOT).replace(" ", ""));
    } catch (RuntimeException e) {
      return null;
    }
    if (types.size() != 1 || !(types.get(0) instanceof PrimitiveTypeInfo)) {
      return null;
    }
    BytesDecoder decoder = new BytesDecoder((PrimitiveTypeInfo) types.get(0));
    return decoder.width == UNSUPPORTED ? null : decoder;
  }

  static int widthOf(PrimitiveCategory category) {
    switch (category) {
      case BOOLEAN:
      case BYTE:
        return 1;
      case SHORT:
        return 2;
      case INT:
      case FLOAT:
        return 4;
      case LONG:
      case DOUBLE:
        return 8;
      case DECIMAL:
      case STRING:
      case VARCHAR:
      case CHAR:
      case BINARY:
        return REST;
      default:
        return UNSUPPORTED;
    }
  }

  /** The value, or null if the type cannot hold it exactly. The caller has checked the width. */
  @Nullable Object read(byte[] bytes, int offset, int length) {
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return JavaBytes.readBoolean(bytes, offset);
      case BYTE:
        return bytes[offset];
      case SHORT:
        return (short) JavaBytes.readInteger(bytes, offset, width);
      case INT:
        return (int) JavaBytes.readInteger(bytes, offset, width);
      case LONG:
        return JavaBytes.readInteger(bytes, offset, width);
      case FLOAT:
        return JavaBytes.readFloat(bytes, offset);
      case DOUBLE:
        return JavaBytes.readDouble(bytes, offset);
      case DECIMAL:
        return decimal(bytes, offset, length);
      case BINARY:
        return Arrays.copyOfRange(bytes, offset, offset + length);
      default:
        return Utf8.isValid(bytes, offset, length)
            ? text(new String(bytes, offset, length, UTF_8))
            : null;
    }
  }

  private @Nullable HiveDecimal decimal(byte[] bytes, int offset, int length) {
    if (length < MIN_DECIMAL_BYTES || length > MAX_DECIMAL_BYTES) {
      return null;
    }
    BigDecimal stored = JavaBytes.readDecimal(bytes, offset, length);
    if (Math.abs((long) stored.scale()) > Short.MAX_VALUE) {
      return null;
    }
    BigDecimal value = stored.stripTrailingZeros();
    DecimalTypeInfo limits = (DecimalTypeInfo) type;
    boolean fits =
        value.scale() <= limits.scale()
            && value.precision() - value.scale() <= limits.precision() - limits.scale();
    return fits || value.signum() == 0 ? HiveDecimal.create(value) : null;
  }

  private @Nullable Object text(String text) {
    if (!(type instanceof BaseCharTypeInfo)) {
      return text;
    }
    int limit = ((BaseCharTypeInfo) type).getLength();
    if (text.codePointCount(0, text.length()) > limit) {
      return null;
    }
    return type.getPrimitiveCategory() == PrimitiveCategory.CHAR
        ? new HiveChar(text, limit)
        : new HiveVarchar(text, limit);
  }
}
