package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.hbase.ClusterProbe;
import io.hivebase.hbase.HBaseVersions;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.zookeeper.ZKConfig;

/** Connects to a cluster's HBase, or says soon why it cannot. */
final class ClusterHBase {
  private ClusterHBase() {}

  static Connection connect(Configuration settings) throws InterruptedException {
    HBaseVersions.requireSupportedClient(
        "Set HBASE_HOME to an installation of HBase 2.4, 2.5 or 2.6, or under hadoop jar put its"
            + " jars first in HADOOP_CLASSPATH.");
    // HBase's default is localhost, which may well be some other HBase.
    if (settings.getResource("hbase-site.xml") == null
        && Arrays.asList(settings.getPropertySources(HConstants.ZOOKEEPER_QUORUM))
            .contains("hbase-default.xml")) {
      throw new HivebaseException(
          "This command goes to a cluster, but no HBase is named. Set HBASE_CONF_DIR to the folder"
              + " of its hbase-site.xml, or give -D hbase.zookeeper.quorum=HOST:PORT.");
    }
    return Deadline.reach(
        "HBase through ZooKeeper at " + ZKConfig.getZKQuorumServersString(settings),
        "Check that both run, that hbase-site.xml is the cluster's and, under Kerberos, that you"
            + " have a ticket.",
        () -> {
          Connection connection = ConnectionFactory.createConnection(settings);
          ClusterProbe.awaitResponse(connection);
          return connection;
        });
  }
}
