package io.hivebase.sandbox;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;

/** ZooKeeper, an HBase master and its region servers, as threads of this JVM. */
public final class EmbeddedHBase implements Closeable {
  private final Configuration settings;
  private final MiniZooKeeperCluster zooKeeper;
  private final LocalHBaseCluster cluster;

  /**
   * Starts ZooKeeper, and adds its port to {@code configuration} so that clients can be set up
   * while {@link #start} runs.
   */
  public EmbeddedHBase(Configuration configuration, Path folder)
      throws IOException, InterruptedException {
    // After a crash, stale nodes would make the master wait for servers that are gone.
    FileUtil.fullyDelete(folder.resolve("zookeeper").toFile());
    zooKeeper = new MiniZooKeeperCluster(configuration);
    int port = zooKeeper.startup(folder.resolve("zookeeper").toFile());
    configuration.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, port);

    // A region server aborts unless Hadoop has its shutdown hook, which a cached file system adds.
    FileSystem.getLocal(configuration);

    settings = new Configuration(configuration);
    // Hive fails on this setting: only the servers may see it.
    settings.set("fs.file.impl", ServerFileSystem.class.getName());
    settings.setBoolean("fs.file.impl.disable.cache", true);
    cluster = new LocalHBaseCluster(settings, 0, 0);
  }

  /** Returns when HBase serves requests. */
  public void start() throws IOException {
    cluster.addMaster(new Configuration(settings), 0);
    int servers = settings.getInt("hbase.master.wait.on.regionservers.mintostart", 1);
    for (int i = 0; i < servers; i++) {
      cluster.addRegionServer(new Configuration(settings), i);
    }
    cluster.startup();
  }

  /** The running servers. */
  public LocalHBaseCluster servers() {
    return cluster;
  }

  @Override
  public void close() throws IOException {
    cluster.shutdown();
    zooKeeper.shutdown();
  }
}
