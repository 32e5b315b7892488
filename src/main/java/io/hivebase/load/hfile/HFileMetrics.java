package io.hivebase.load.hfile;

import io.hivebase.HivebaseException;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.apache.hadoop.hbase.CompatibilitySingletonFactory.SingletonStorage;
import org.apache.hadoop.hbase.io.MetricsIOSource;
import org.apache.hadoop.hbase.io.MetricsIOWrapper;
import org.apache.hadoop.hbase.regionserver.MetricsRegionServerSourceFactory;
import org.apache.hadoop.hbase.regionserver.MetricsRegionServerSourceFactoryImpl;
import org.apache.hadoop.metrics2.lib.DynamicMetricsRegistry;
import org.apache.hadoop.metrics2.lib.MetricsRegistry;

/**
 * Disables HBase's HFile latency metrics in a JVM where they cannot link.
 *
 * <p>HBase updates them for every block, through its {@code DynamicMetricsRegistry}. That class
 * uses package-private classes of Hadoop, so it throws IllegalAccessError unless both have the same
 * class loader. They do not when HBase's jars reach a running Tez container, or come from ADD JAR.
 */
public final class HFileMetrics {
  private HFileMetrics() {}

  /** Call before opening or creating an HFile. */
  @SuppressWarnings("ReferenceEquality")
  public static void disableIfUnlinkable() {
    if (DynamicMetricsRegistry.class.getClassLoader() == MetricsRegistry.class.getClassLoader()) {
      return;
    }
    // HBase has no setting for these metrics, and no setter for its singletons.
    try {
      @SuppressWarnings("unchecked")
      Map<Class<?>, Object> singletons = (Map<Class<?>, Object>) getStorageField("instances");
      synchronized (getStorageField("lock")) {
        singletons.put(MetricsRegionServerSourceFactory.class, new NoOpIoSourceFactory());
      }
    } catch (ReflectiveOperationException e) {
      throw new HivebaseException(
          "Cannot access HFiles: HBase and Hadoop have different class loaders, and disabling"
              + " HBase's metrics failed with "
              + e
              + ". Add the jars of `hbase mapredcp` to HiveServer2's class path and tez.aux.uris.",
          e);
    }
  }

  private static Object getStorageField(String name) throws ReflectiveOperationException {
    Field field = SingletonStorage.class.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(SingletonStorage.INSTANCE);
  }

  private static final class NoOpIoSourceFactory extends MetricsRegionServerSourceFactoryImpl {
    /** A proxy, because the interface's methods differ between HBase versions. */
    @Override
    public MetricsIOSource createIO(MetricsIOWrapper wrapper) {
      return (MetricsIOSource)
          Proxy.newProxyInstance(
              MetricsIOSource.class.getClassLoader(),
              new Class<?>[] {MetricsIOSource.class},
              (proxy, method, arguments) -> null);
    }
  }
}
