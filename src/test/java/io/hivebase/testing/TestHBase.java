package io.hivebase.testing;

import io.hivebase.sandbox.EmbeddedHBase;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** One real HBase in the test JVM, started on first use with the sandbox's settings. */
public final class TestHBase {
  private static final Configuration SETTINGS;
  private static final EmbeddedHBase HBASE;
  private static final Connection CONNECTION;

  static {
    try {
      Path folder = Project.scratch("hbase");
      SETTINGS = SandboxSettings.in(folder);
      HBASE = new EmbeddedHBase(SETTINGS, folder);
      HBASE.start();
      CONNECTION = ConnectionFactory.createConnection(SETTINGS);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private TestHBase() {}

  /** A copy, free to change. */
  public static Configuration configuration() {
    return new Configuration(SETTINGS);
  }

  /** Shared: do not close it. */
  public static Connection connection() {
    return CONNECTION;
  }

  public static LocalHBaseCluster servers() {
    return HBASE.servers();
  }
}
