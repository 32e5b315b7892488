package io.hivebase.compat;

import io.hivebase.HivebaseException;

/** Checks for hive-hbase-handler.jar, which not every Hive has. */
public final class StockJar {
  private StockJar() {}

  public static boolean isVisibleTo(ClassLoader loader) {
    return loader.getResource("org/apache/hadoop/hive/hbase/HBaseSerDe.class") != null;
  }

  /** Fails unless {@link StockSerDe} can be loaded. {@code user} says what needs it. */
  public static void require(String user) {
    if (!isVisibleTo(StockJar.class.getClassLoader())) {
      throw new HivebaseException(
          user
              + " needs the classes of Hive's own HBase handler, which are not on the class path."
              + " Put hive-hbase-handler.jar into HiveServer2's lib directory, or ADD JAR it"
              + " before hivebase.jar.");
    }
  }
}
