package io.hivebase.compat;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Serializer;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;

/** Adapts {@link PlanObjects} to Hive 4.1 and later. The build relocates Kryo 5 as Hive does. */
public final class Hive4PlanSerializer extends Serializer<Object> {
  private final PlanObjects objects = new PlanObjects();

  @Override
  public void write(Kryo kryo, Output output, Object function) {
    byte[] bytes = objects.serialize(function);
    output.writeInt(bytes.length);
    output.writeBytes(bytes);
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> possiblyStale) {
    return objects.deserialize(input.readBytes(input.readInt()), kryo.getClassLoader());
  }
}
