package io.hivebase.hbase;

import java.io.IOException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;

/** Checks that a cluster responds. Creating a connection alone does not contact its servers. */
public final class ClusterProbe {
  private ClusterProbe() {}

  /**
   * Looks up a table in {@code hbase:meta}, which needs ZooKeeper and a region server but no
   * permissions. The table need not exist: HBase 3 has no {@code hbase:namespace} to rely on.
   */
  public static void awaitResponse(Connection connection) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      admin.tableExists(TableName.valueOf("hivebase"));
    }
  }
}
