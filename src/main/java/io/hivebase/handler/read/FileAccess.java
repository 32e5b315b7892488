package io.hivebase.handler.read;

import io.hivebase.hbase.HBaseVersions;
import io.hivebase.settings.Setting;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.ClusterMetrics;
import org.apache.hadoop.hbase.ClusterMetrics.Option;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.ServerMetrics;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether a live table may be read from its files. It may if the servers would add nothing to them:
 * no access rule, label or other coprocessor.
 */
final class FileAccess {
  /** The values of {@code hivebase.read}. */
  enum Route {
    /** Files for long scans. */
    AUTO,
    /** Files for short scans too. */
    FILES,
    SERVERS
  }

  private static final Logger LOG = LoggerFactory.getLogger(FileAccess.class);

  /** Older servers may report a memstore of less than a megabyte as empty. */
  private static final String OLDEST_SERVER = "2.4.17";

  /** HBase's own coprocessors that take no part in a scan. */
  private static final List<String> BYSTANDERS =
      Arrays.asList("MultiRowMutationEndpoint", "SecureBulkLoadEndpoint");

  private FileAccess() {}

  static Route route(TableRead read) {
    return Route.valueOf(
        Setting.READ.parse(read.setting(Setting.READ.getKey())).toUpperCase(Locale.ROOT));
  }

  /** Fetches the load of every server, so it is for once in a query and not for each task. */
  static boolean isAllowed(Connection connection, TableRead read) {
    if (route(read) == Route.SERVERS) {
      return false;
    }
    String obstacle;
    try (Admin admin = connection.getAdmin()) {
      obstacle = obstacle(admin, read);
    } catch (IOException e) {
      obstacle = e.toString();
    }
    if (obstacle != null) {
      LOG.info("Reading {} through the region servers: {}", read.table(), obstacle);
    }
    return obstacle == null;
  }

  private static @Nullable String obstacle(Admin admin, TableRead read) throws IOException {
    Configuration conf = admin.getConfiguration();
    // Another file system might be out of reach, and its client would retry for minutes.
    FileSystem files = FileSystem.get(conf);
    Path root =
        new Path(conf.get(HConstants.HBASE_DIR)).makeQualified(files.getUri(), new Path("/"));
    if (!root.toUri().resolve("/").equals(files.getUri().resolve("/"))) {
      return "hbase.rootdir is not on the default file system";
    }
    // Fails if the folder is missing or closed to this user.
    files.listStatus(CommonFSUtils.getTableDir(root, read.table()));
    TableDescriptor table = admin.getDescriptor(read.table());
    if (!table.getCoprocessorDescriptors().isEmpty()) {
      return "it has a coprocessor";
    }
    for (String name : read.mapping().families()) {
      ColumnFamilyDescriptor family = table.getColumnFamily(Bytes.toBytes(name));
      if (family == null || !StoreFiles.canRead(family) || family.getEncryptionType() != null) {
        return "its family " + name + " has IS_MOB, NEW_VERSION_BEHAVIOR or ENCRYPTION";
      }
    }
    ClusterMetrics cluster =
        admin.getClusterMetrics(EnumSet.of(Option.HBASE_VERSION, Option.LIVE_SERVERS));
    if (HBaseVersions.isOlder(cluster.getHBaseVersion(), OLDEST_SERVER)) {
      return "HBase is older than " + OLDEST_SERVER;
    }
    boolean reported = false;
    for (ServerMetrics server : cluster.getLiveServerMetrics().values()) {
      if (!BYSTANDERS.containsAll(server.getCoprocessorNames())) {
        return server.getServerName() + " runs the coprocessors " + server.getCoprocessorNames();
      }
      reported |=
          server.getRegionMetrics().keySet().stream()
              .map(RegionInfo::getTable)
              .anyMatch(read.table()::equals);
    }
    // A server reports the coprocessors of the regions that it has open.
    return reported ? null : "no server has reported its regions yet";
  }
}
