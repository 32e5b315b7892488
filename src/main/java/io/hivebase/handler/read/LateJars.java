package io.hivebase.handler.read;

import io.hivebase.HivebaseException;
import io.hivebase.compat.StockJar;
import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * A second copy of our classes, for a JVM that got HBase's jars after ours. Tez 0.10 puts a later
 * query's jars into a child of the loader that its master or container began with. So our classes
 * cannot see them, if the session's first query read no HBase table.
 */
public final class LateJars extends URLClassLoader {
  private static final boolean CAME_WITH_HBASE = hasHBase(LateJars.class.getClassLoader());

  private static final boolean CAME_WITH_STOCK_JAR =
      StockJar.isVisibleTo(LateJars.class.getClassLoader());

  private static @Nullable LateJars copy;

  private LateJars(ClassLoader query) {
    super(new URL[] {LateJars.class.getProtectionDomain().getCodeSource().getLocation()}, query);
  }

  /** A new object of our class that can see HBase, or null if none is needed or to be had. */
  public static <T> @Nullable T standIn(Class<? extends T> ours, Class<T> sharedType) {
    ClassLoader query = Thread.currentThread().getContextClassLoader();
    boolean hasAllJars = CAME_WITH_HBASE && (CAME_WITH_STOCK_JAR || !StockJar.isVisibleTo(query));
    if (hasAllJars || !hasHBase(query)) {
      return null;
    }
    try {
      return sharedType.cast(copy(query).loadClass(ours.getName()).getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new HivebaseException("Cannot load hivebase.jar beside HBase's jars: " + e, e);
    }
  }

  private static boolean hasHBase(ClassLoader loader) {
    return loader.getResource("org/apache/hadoop/hbase/client/Scan.class") != null;
  }

  private static synchronized LateJars copy(ClassLoader query) {
    if (copy == null) {
      copy = new LateJars(query);
    }
    return copy;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    return name.startsWith("io.hivebase.") ? findClass(name) : super.loadClass(name, resolve);
  }
}
