package io.hivebase.handler.read;

import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.HiveDecimalUtils;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * The types that a column's value passes through on its way into a comparison, written as casts or
 * implied by a constant's type. A step that could change the outcome gives null.
 */
final class Conversions {
  private static final BigDecimal EXACT_IN_FLOAT = BigDecimal.valueOf(1L << 24);
  private static final BigDecimal EXACT_IN_DOUBLE = BigDecimal.valueOf(1L << 53);

  private final PrimitiveCategory stored;
  private final PrimitiveTypeInfo current;
  private final boolean viaFloat;
  private final boolean viaDouble;
  private final int wholeDigits;
  private final int scale;

  private Conversions(@Nullable Conversions before, PrimitiveTypeInfo current, TypeInfo met) {
    PrimitiveCategory kind = category(met);
    boolean exact = isInteger(kind) || kind == PrimitiveCategory.DECIMAL;
    int places = exact ? HiveDecimalUtils.getScaleForType((PrimitiveTypeInfo) met) : 0;
    int digits = exact ? HiveDecimalUtils.getPrecisionForType((PrimitiveTypeInfo) met) - places : 0;
    this.current = current;
    stored = before == null ? kind : before.stored;
    viaFloat = kind == PrimitiveCategory.FLOAT || (before != null && before.viaFloat);
    viaDouble = kind == PrimitiveCategory.DOUBLE || (before != null && before.viaDouble);
    wholeDigits = Math.max(digits, before == null ? 0 : before.wholeDigits);
    scale = Math.max(places, before == null ? 0 : before.scale);
  }

  static Conversions of(TypeInfo column) {
    PrimitiveTypeInfo type =
        column instanceof PrimitiveTypeInfo
            ? (PrimitiveTypeInfo) column
            : TypeInfoFactory.unknownTypeInfo;
    return new Conversions(null, type, type);
  }

  @Nullable Conversions cast(TypeInfo target) {
    return widens(current, target)
        ? new Conversions(this, (PrimitiveTypeInfo) target, target)
        : null;
  }

  @Nullable Conversions comparedWith(TypeInfo constant) {
    PrimitiveCategory kind = category(constant);
    boolean alike;
    if (group(stored) == PrimitiveGrouping.NUMERIC_GROUP) {
      alike = group(kind) == PrimitiveGrouping.NUMERIC_GROUP;
    } else if (group(stored) == PrimitiveGrouping.STRING_GROUP) {
      // A CHAR constant would make Hive ignore the column's trailing spaces.
      alike =
          group(kind) == PrimitiveGrouping.STRING_GROUP
              && (kind != PrimitiveCategory.CHAR || stored == PrimitiveCategory.CHAR);
    } else {
      alike = kind == stored;
    }
    return alike ? new Conversions(this, current, constant) : null;
  }

  /** Whether comparing the converted values gives what comparing the exact numbers gives. */
  boolean keepsOrderAround(BigDecimal constant) {
    if (stored == PrimitiveCategory.FLOAT || stored == PrimitiveCategory.DOUBLE) {
      return stored == PrimitiveCategory.FLOAT || !viaFloat;
    } else if (!viaFloat && !viaDouble) {
      // Past 38 digits, the common decimal type rounds.
      return wholeDigits + scale <= HiveDecimal.MAX_PRECISION;
    }
    double converted = viaFloat ? constant.floatValue() : constant.doubleValue();
    return isInteger(stored)
        && constant.abs().compareTo(viaFloat ? EXACT_IN_FLOAT : EXACT_IN_DOUBLE) < 0
        && new BigDecimal(converted).compareTo(constant) == 0;
  }

  private static boolean widens(PrimitiveTypeInfo from, TypeInfo to) {
    PrimitiveCategory source = from.getPrimitiveCategory();
    switch (category(to)) {
      case SHORT:
      case INT:
      case LONG:
        // The integer categories are declared from the narrowest to the widest.
        return isInteger(source) && source.compareTo(category(to)) <= 0;
      case FLOAT:
        return isInteger(source) || source == PrimitiveCategory.FLOAT;
      case DOUBLE:
        return group(source) == PrimitiveGrouping.NUMERIC_GROUP;
      case DECIMAL:
        // A value with too many whole digits becomes NULL, which satisfies nothing.
        return (isInteger(source) || source == PrimitiveCategory.DECIMAL)
            && HiveDecimalUtils.getScaleForType(from)
                <= HiveDecimalUtils.getScaleForType((PrimitiveTypeInfo) to);
      case STRING:
        return group(source) == PrimitiveGrouping.STRING_GROUP;
      case VARCHAR:
      case CHAR:
        return source == category(to)
            && ((BaseCharTypeInfo) from).getLength() <= ((BaseCharTypeInfo) to).getLength();
      default:
        return false;
    }
  }

  private static boolean isInteger(PrimitiveCategory kind) {
    return kind == PrimitiveCategory.BYTE
        || kind == PrimitiveCategory.SHORT
        || kind == PrimitiveCategory.INT
        || kind == PrimitiveCategory.LONG;
  }

  private static PrimitiveGrouping group(PrimitiveCategory kind) {
    return PrimitiveObjectInspectorUtils.getPrimitiveGrouping(kind);
  }

  private static PrimitiveCategory category(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        ? ((PrimitiveTypeInfo) type).getPrimitiveCategory()
        : PrimitiveCategory.UNKNOWN;
  }
}
