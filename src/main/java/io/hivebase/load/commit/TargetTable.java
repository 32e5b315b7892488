package io.hivebase.load.commit;

import io.hivebase.HivebaseException;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.WriteMode;
import io.hivebase.load.hfile.MappedCells;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.ClusterMetrics;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.ServerMetrics;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The table of a load as it is now, checked for what the load needs of it. */
public final class TargetTable {
  private static final String CLOCK_SKEW_KEY = "hbase.master.maxclockskew";

  private final Connection hbase;
  private final RowLayout layout;
  private final TableName name;
  private final Set<Action> rights;
  private final TableDescriptor descriptor;
  private final int servers;

  /** How far the cluster's clock is ahead of ours, less up to one heartbeat. */
  private final long clockLead;

  public TargetTable(Connection hbase, RowLayout layout) throws IOException {
    this.hbase = hbase;
    this.layout = layout;
    name = TableName.valueOf(layout.mapping().tableName());
    try (Admin admin = hbase.getAdmin()) {
      if (admin.isTableDisabled(name)) {
        throw new HivebaseException("HBase table " + name + " is disabled. Enable it first.");
      }
      rights = Rights.of(admin, name, layout);
      require(Action.WRITE, "load into", "Ask for them.");
      descriptor = mayBulkLoad() || may(Action.ADMIN) ? admin.getDescriptor(name) : assumed(layout);
      Collection<ServerMetrics> live =
          admin
              .getClusterMetrics(EnumSet.of(ClusterMetrics.Option.LIVE_SERVERS))
              .getLiveServerMetrics()
              .values();
      long now = System.currentTimeMillis();
      servers = live.size();
      clockLead =
          live.stream().mapToLong(ServerMetrics::getReportTimestamp).max().orElse(now) - now;
    } catch (TableNotFoundException e) {
      throw new HivebaseException(
          "HBase table " + name + " does not exist. Check its name, or create it first.", e);
    }
    checkFamilies();
  }

  /** A table with the mapped families and default settings, for when the real ones are unknown. */
  public static TableDescriptor assumed(RowLayout layout) {
    TableDescriptorBuilder table =
        TableDescriptorBuilder.newBuilder(TableName.valueOf(layout.mapping().tableName()));
    for (int family = 0; family < layout.familyCount(); family++) {
      table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(layout.family(family)));
    }
    return table.build();
  }

  private void checkFamilies() {
    for (int family = 0; family < layout.familyCount(); family++) {
      if (!descriptor.hasColumnFamily(layout.family(family))) {
        throw new HivebaseException(
            "HBase table "
                + name
                + " has no family "
                + Bytes.toString(layout.family(family))
                + "; it has "
                + Arrays.stream(descriptor.getColumnFamilies())
                    .map(ColumnFamilyDescriptor::getNameAsString)
                    .collect(Collectors.joining(", "))
                + ". Add the family, or correct the mapping.");
      }
    }
    if (descriptor.isReadOnly()) {
      throw new HivebaseException("HBase table " + name + " is read-only. Unset READONLY first.");
    }
  }

  /** Refuses a load that this table, user or clock cannot take. It changes nothing. */
  public void check(LoadOptions options, boolean prepared) throws IOException {
    if (!prepared) {
      checkClock();
    }
    String obstacle = obstacleToHFiles();
    if (options.write() == WriteMode.HFILES && obstacle != null) {
      throw new HivebaseException(
          "Cannot load HFiles into "
              + name
              + ": "
              + obstacle
              + ". Let the load write Puts instead.");
    }
    if (options.replace()) {
      new Replace(this, options).check();
    }
  }

  /** Refuses a folder on this machine's disk when the region servers are elsewhere. */
  public void checkReach(Staging staging, LoadOptions options) {
    if (staging.isLocal()
        && conf().getBoolean(HConstants.CLUSTER_DISTRIBUTED, false)
        && !conf().get(HConstants.HBASE_DIR, "").startsWith("file:")
        && options.write() != WriteMode.PUTS
        && obstacleToHFiles() == null) {
      throw new HivebaseException(
          "The region servers cannot read "
              + staging
              + ", which is on this machine. Stage the load"
              + " on the cluster's file system: check HADOOP_CONF_DIR, or name an hdfs:// folder.");
    }
  }

  private void checkClock() {
    // The master allows its own servers this much; their last report may be a heartbeat old.
    long allowed = conf().getLong(CLOCK_SKEW_KEY, 30_000);
    if (Math.abs(clockLead) > allowed) {
      throw new HivebaseException(
          "This machine's clock is "
              + Math.abs(clockLead) / 1000
              + " s "
              + (clockLead > 0 ? "behind" : "ahead of")
              + " the HBase cluster's, so the cells of a load would be misordered among other writes."
              + " Set the clock, or check that the region servers are well.");
    }
  }

  /** Why HFiles would be wrong for this table or user, if they would. */
  @Nullable String obstacleToHFiles() {
    if (!mayBulkLoad()) {
      return "loading HFiles needs CREATE rights on the table";
    }
    for (int number = 0; number < layout.familyCount(); number++) {
      ColumnFamilyDescriptor family = descriptor.getColumnFamily(layout.family(number));
      if (family.getScope() != HConstants.REPLICATION_SCOPE_LOCAL) {
        return "family " + family.getNameAsString() + " is replicated, which HFiles would bypass";
      }
      if (family.getEncryptionType() != null) {
        return "family " + family.getNameAsString() + " is encrypted, which HFiles would bypass";
      }
    }
    return null;
  }

  private boolean mayBulkLoad() {
    return may(Action.CREATE);
  }

  boolean may(Action action) {
    return rights.contains(action);
  }

  void require(Action action, String toDo, String remedy) throws IOException {
    if (!may(action)) {
      throw new HivebaseException(
          "User "
              + UserGroupInformation.getCurrentUser().getShortUserName()
              + " needs "
              + action
              + " rights to "
              + toDo
              + " HBase table "
              + name
              + ". "
              + remedy);
    }
  }

  /** Whether the table is known to have no row. */
  public boolean isEmpty() throws IOException {
    return may(Action.READ) && !hasAny(new Scan().setFilter(new FirstKeyOnlyFilter()));
  }

  boolean hasAny(Scan scan) throws IOException {
    try (Table table = hbase.getTable(name);
        ResultScanner rows = table.getScanner(scan.setLimit(1).setCacheBlocks(false))) {
      return rows.next() != null;
    }
  }

  /** A mapped cell whose time is in the given range. HBase skips the files that have none. */
  @Nullable Cell firstMappedCell(long from, long to) throws IOException {
    Scan scan = MappedCells.scan(layout).setTimeRange(from, to).setAllowPartialResults(true);
    try (Table table = hbase.getTable(name);
        ResultScanner rows = table.getScanner(scan.setCaching(100))) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        for (Cell cell : row.rawCells()) {
          if (MappedCells.owner(layout, cell) != null) {
            return cell;
          }
        }
      }
    }
    return null;
  }

  public List<byte[]> regionStarts() throws IOException {
    try (RegionLocator regions = hbase.getRegionLocator(name)) {
      return Arrays.asList(regions.getStartKeys());
    }
  }

  /** The size at which HBase splits a region of this table, at the latest. */
  public long regionBytes() {
    long own = descriptor.getMaxFileSize();
    return own > 0
        ? own
        : conf().getLong(HConstants.HREGION_MAX_FILESIZE, HConstants.DEFAULT_MAX_FILE_SIZE);
  }

  /**
   * The files that one family of a region may get. Half of HBase's limit leaves room for a merge.
   */
  public int filesPerRegion() {
    return Math.max(
        1, conf().getInt("hbase.mapreduce.bulkload.max.hfiles.perRegion.perFamily", 32) / 2);
  }

  public boolean maySplit() {
    return may(Action.ADMIN)
        && descriptor.isSplitEnabled()
        && descriptor.getRegionSplitPolicyClassName() == null;
  }

  public TableDescriptor descriptor() {
    return descriptor;
  }

  /** A time that no cell written so far by the cluster's clock or ours can have. */
  long horizon() {
    return System.currentTimeMillis() + Math.max(0, clockLead) + 5000;
  }

  int servers() {
    return servers;
  }

  TableName name() {
    return name;
  }

  RowLayout layout() {
    return layout;
  }

  Connection connection() {
    return hbase;
  }

  Configuration conf() {
    return hbase.getConfiguration();
  }
}
