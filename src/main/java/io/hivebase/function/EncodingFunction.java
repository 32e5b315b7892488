package io.hivebase.function;

import io.hivebase.mapping.ByteSink;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** Writes its arguments' bytes end to end. */
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
abstract class EncodingFunction extends GenericUDF implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final int maxArguments;
  private final String usage;
  private transient BytesEncoder[] encoders;
  private transient ByteSink sink;
  private transient BytesWritable result;

  EncodingFunction(String name, int maxArguments, String usage) {
    this.name = name;
    this.maxArguments = maxArguments;
    this.usage = usage;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] inspectors) throws UDFArgumentException {
    Arguments arguments = new Arguments(name, inspectors);
    arguments.requireCount(1, maxArguments, usage);
    encoders = new BytesEncoder[inspectors.length];
    for (int i = 0; i < encoders.length; i++) {
      encoders[i] = BytesEncoder.of(arguments, i);
    }
    sink = new ByteSink();
    result = new BytesWritable();
    return PrimitiveObjectInspectorFactory.writableBinaryObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    sink.clear();
    for (int i = 0; i < encoders.length; i++) {
      Object value = arguments[i].get();
      if (value == null) {
        return null;
      }
      encoders[i].write(value, sink);
    }
    result.set(sink.array(), 0, sink.length());
    return result;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString(name, children);
  }
}
