package io.hivebase.compat;

import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.Serializer;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;

/** Adapts {@link PlanObjects} to Hive 3.1 and 4.0, which bundle Kryo under its old package name. */
public final class Hive3PlanSerializer extends Serializer<Object> {
  private final PlanObjects objects = new PlanObjects();

  @Override
  public void write(Kryo kryo, Output output, Object function) {
    byte[] bytes = objects.serialize(function);
    output.writeInt(bytes.length);
    output.writeBytes(bytes);
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<Object> possiblyStale) {
    return objects.deserialize(input.readBytes(input.readInt()), kryo.getClassLoader());
  }
}
