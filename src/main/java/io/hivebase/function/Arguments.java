package io.hivebase.function;

import io.hivebase.AddedJars;
import java.util.EnumSet;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.jspecify.annotations.Nullable;

/** Checks a call's arguments while the query compiles. Every message starts with the function. */
final class Arguments {
  static {
    AddedJars.releaseOthers();
  }

  private final String function;
  private final ObjectInspector[] inspectors;

  Arguments(String function, ObjectInspector[] inspectors) {
    this.function = function;
    this.inspectors = inspectors;
  }

  String function() {
    return function;
  }

  int count() {
    return inspectors.length;
  }

  ObjectInspector get(int index) {
    return inspectors[index];
  }

  /** The argument's primitive category, or UNKNOWN if it has none. */
  PrimitiveCategory category(int index) {
    return categoryOf(inspectors[index]);
  }

  static PrimitiveCategory categoryOf(ObjectInspector inspector) {
    return inspector instanceof PrimitiveObjectInspector
        ? ((PrimitiveObjectInspector) inspector).getPrimitiveCategory()
        : PrimitiveCategory.UNKNOWN;
  }

  void requireCount(int min, int max, String usage) throws UDFArgumentException {
    if (count() < min || count() > max) {
      throw error("wrong number of arguments (" + count() + "). Call " + function + usage + ".");
    }
  }

  String constantText(int index, String name, String example) throws UDFArgumentException {
    Object value = constant(index);
    if (value == null || TextReader.ofScalar(inspectors[index]) == null) {
      throw error(name + " must be a constant string, such as '" + example + "'.");
    }
    return value.toString();
  }

  int constantInteger(int index, String name, int max) throws UDFArgumentException {
    Object value = constant(index);
    long number = value != null && isInteger(index) ? Long.parseLong(value.toString()) : 0;
    if (number < 1 || number > max) {
      throw error(name + " must be a constant whole number from 1 to " + max + ".");
    }
    return (int) number;
  }

  /** A BINARY, a STRING or a plain NULL, whose writables are all {@code BinaryComparable}. */
  PrimitiveObjectInspector bytes(int index) throws UDFArgumentException {
    if (!isBytes(inspectors[index]) && category(index) != PrimitiveCategory.VOID) {
      throw wrongType(index, "binary, string");
    }
    return (PrimitiveObjectInspector) inspectors[index];
  }

  static boolean isBytes(ObjectInspector inspector) {
    PrimitiveCategory category = categoryOf(inspector);
    return category == PrimitiveCategory.BINARY || category == PrimitiveCategory.STRING;
  }

  boolean isInteger(int index) {
    return EnumSet.of(
            PrimitiveCategory.BYTE,
            PrimitiveCategory.SHORT,
            PrimitiveCategory.INT,
            PrimitiveCategory.LONG)
        .contains(category(index));
  }

  TextReader text(int index) throws UDFArgumentException {
    TextReader reader = TextReader.ofScalar(get(index));
    if (reader == null) {
      throw wrongType(index, "string, varchar, char");
    }
    return reader;
  }

  UDFArgumentException wrongType(int index, String allowed) {
    return error(
        "argument "
            + (index + 1)
            + " is "
            + inspectors[index].getTypeName()
            + ". Allowed: "
            + allowed
            + ".");
  }

  UDFArgumentException error(@Nullable String message) {
    return new UDFArgumentException(function + ": " + message);
  }

  private @Nullable Object constant(int index) {
    return inspectors[index] instanceof ConstantObjectInspector
        ? ((ConstantObjectInspector) inspectors[index]).getWritableConstantValue()
        : null;
  }
}
