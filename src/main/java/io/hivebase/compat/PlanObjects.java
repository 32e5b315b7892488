package io.hivebase.compat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;

/**
 * Carries a function in a query plan, and rebuilds it from the jar of the connection that reads it.
 *
 * <p>HiveServer2 pools its Kryo instances, and each caches the first class that it loaded under a
 * name, even after that class's connection has closed its jar. Such a class can load no further
 * code. So a serializer, which may itself be the old one, loads this class when it is constructed
 * and takes only bytes from Kryo.
 */
final class PlanObjects {
  byte[] serialize(Object function) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(function);
    } catch (IOException e) {
      throw new IllegalStateException("Cannot serialize " + function.getClass().getName(), e);
    }
    return bytes.toByteArray();
  }

  Object deserialize(byte[] bytes, ClassLoader loader) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            return Class.forName(type.getName(), false, loader);
          }
        }) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("Cannot deserialize a function of the query plan", e);
    }
  }
}
