package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.RegionMetrics;
import org.apache.hadoop.hbase.Size;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.io.HFileLink;
import org.apache.hadoop.hbase.regionserver.StoreFileInfo;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opens a live region's files when they provably hold all of it.
 *
 * <p>The proof lists the files, asks the server, and lists them again. File names never return, so
 * equal lists hold every file that was served in between. If the server then had as many files and
 * an empty memstore, these files were the region at that moment. A mere listing would not do: it
 * also shows files that a compaction has replaced, whose deleted cells could come back.
 */
final class FlushedRegions {
  private static final Logger LOG = LoggerFactory.getLogger(FlushedRegions.class);
  private static final long MEGABYTE = 1 << 20;

  private final Connection connection;
  private final Configuration conf;
  private final TableRead read;

  FlushedRegions(Connection connection, TableRead read) {
    this.connection = connection;
    this.read = read;
    conf = connection.getConfiguration();
  }

  /** The rows of keys that lie in one region, or null if its server has to read them. */
  @Nullable FileRows open(ByteRanges keys) {
    try {
      List<StoreFiles> stores = stores(keys);
      return stores == null ? null : FileRows.open(conf, read, stores, keys);
    } catch (IOException | RuntimeException e) {
      // Such as a region in transition, or a codec that only the servers have.
      LOG.info("Cannot open the files of {} for {}", read.table(), keys, e);
      return null;
    } catch (UnsatisfiedLinkError e) {
      LOG.warn("Reading {} through the region servers: a native codec is missing", read.table(), e);
      return null;
    }
  }

  private @Nullable List<StoreFiles> stores(ByteRanges keys) throws IOException {
    try (Table table = connection.getTable(read.table());
        RegionLocator locator = connection.getRegionLocator(read.table())) {
      HRegionLocation location = locator.getRegionLocation(keys.span().start());
      RegionInfo region = location.getRegion();
      byte[] end = region.getEndKey();
      // The region may have split since the query was planned.
      if (end.length > 0 && !keys.within(new ByteRange(end, null)).isEmpty()) {
        return null;
      }
      TableDescriptor descriptor = table.getDescriptor();
      Map<Path, Long> files = list(descriptor, region);
      // The server checks the user's rights, and first ends a bulk load of several families.
      KeyProbe.count(table, read, keys, 1);
      if (!servesJust(location, files) || !files.equals(list(descriptor, region))) {
        return null;
      }
      List<StoreFiles> stores = new ArrayList<>();
      for (ColumnFamilyDescriptor family : descriptor.getColumnFamilies()) {
        StoreFiles store = StoreFiles.of(descriptor, family);
        for (Path file : files.keySet()) {
          if (file.getParent().getName().equals(store.family)) {
            store.links.add(HFileLink.createHFileLinkName(region, file.getName()));
          }
        }
        stores.add(store);
      }
      return stores;
    }
  }

  /** The length of each file in the folders of the region's families. */
  private Map<Path, Long> list(TableDescriptor table, RegionInfo region) throws IOException {
    Path root = CommonFSUtils.getRootDir(conf);
    FileSystem system = root.getFileSystem(conf);
    Path folder = new Path(CommonFSUtils.getTableDir(root, read.table()), region.getEncodedName());
    Map<Path, Long> files = new TreeMap<>();
    for (ColumnFamilyDescriptor family : table.getColumnFamilies()) {
      for (FileStatus file : system.listStatus(new Path(folder, family.getNameAsString()))) {
        if (file.isFile()) {
          files.put(file.getPath(), file.getLen());
        }
      }
    }
    return files;
  }

  /** The links and references of a new clone or split are left to the server. */
  private boolean servesJust(HRegionLocation location, Map<Path, Long> files) throws IOException {
    long bytes = files.values().stream().mapToLong(Long::longValue).sum();
    try (Admin admin = connection.getAdmin()) {
      for (RegionMetrics served : admin.getRegionMetrics(location.getServerName(), read.table())) {
        if (Arrays.equals(served.getRegionName(), location.getRegion().getRegionName())) {
          return served.getMemStoreSize().get() == 0
              && served.getStoreFileCount() == files.size()
              && Math.abs(served.getStoreFileSize().get(Size.Unit.BYTE) - bytes) < MEGABYTE
              && files.keySet().stream().allMatch(StoreFileInfo::isHFile);
        }
      }
    }
    return false;
  }
}
