package io.hivebase.function;

import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;

/** Calls functions as Hive does, with nothing that Hive 3 and Hive 4 do not share. */
final class Calls {
  /** An argument: its inspector, and its value as a Java object. */
  record Argument(ObjectInspector inspector, Object value) {}

  record Outcome(String type, Object value) {}

  private Calls() {}

  static Argument column(String type, Object value) {
    return new Argument(
        TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
            TypeInfoUtils.getTypeInfoFromTypeString(type)),
        value);
  }

  static Argument constant(String text) {
    return constant(TypeInfoFactory.stringTypeInfo, new Text(text));
  }

  static Argument constant(PrimitiveTypeInfo type, Object writable) {
    return new Argument(
        PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector(type, writable),
        writable);
  }

  static ObjectInspector[] inspectors(Argument... arguments) {
    return Stream.of(arguments).map(Argument::inspector).toArray(ObjectInspector[]::new);
  }

  static Outcome call(GenericUDF function, Argument... arguments) throws HiveException {
    function.initialize(inspectors(arguments));
    GenericUDF inTask = throughPlan(function);
    ObjectInspector result = inTask.initialize(inspectors(arguments));
    Object value =
        inTask.evaluate(
            Stream.of(arguments)
                .map(argument -> new GenericUDF.DeferredJavaObject(argument.value()))
                .toArray(GenericUDF.DeferredObject[]::new));
    return new Outcome(
        result.getTypeName(), ObjectInspectorUtils.copyToStandardJavaObject(value, result));
  }

  @SuppressWarnings("unchecked")
  static <T> T throughPlan(T function) {
    Kryo kryo = SerializationUtilities.borrowKryo();
    try (Output bytes = new Output(256, -1)) {
      kryo.writeClassAndObject(bytes, function);
      return (T) kryo.readClassAndObject(new Input(bytes.toBytes()));
    } finally {
      SerializationUtilities.releaseKryo(kryo);
    }
  }
}
