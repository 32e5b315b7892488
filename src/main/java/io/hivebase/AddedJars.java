package io.hivebase;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Each connection's ADD JAR loads our classes anew. Hadoop's cache of constructors and Hive's pool
 * of Kryo instances remember every class that they meet, so HiveServer2 would keep each copy.
 */
public final class AddedJars {
  private AddedJars() {}

  /** Lets the copies of closed connections go. It is for once in each copy. */
  public static void releaseOthers() {
    try {
      call(ReflectionUtils.class.getDeclaredMethod("clearCache"), null);
      Field field = SerializationUtilities.class.getDeclaredField("kryoPool");
      field.setAccessible(true);
      Object pool = field.get(null);
      call(pool.getClass().getMethod("clear"), pool);
    } catch (ReflectiveOperationException e) {
      LoggerFactory.getLogger(AddedJars.class).warn("Cannot empty Hive's caches of classes", e);
    }
  }

  private static void call(Method method, @Nullable Object target)
      throws ReflectiveOperationException {
    method.setAccessible(true);
    method.invoke(target);
  }
}
