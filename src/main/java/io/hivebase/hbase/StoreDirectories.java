package io.hivebase.hbase;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a bulk load has left in a table's store directories. With the FILE store
 * tracker of HBase 2.5 and later, a region server moves each file there under its own name, and
 * only then starts to serve it. With the default tracker this class accesses no file system.
 */
public final class StoreDirectories {
  private static final String TRACKER_KEY = "hbase.store.file-tracker.impl";
  private static final String DEFAULT_TRACKER = "DEFAULT";

  private final Configuration conf;
  private final TableDescriptor table;

  public StoreDirectories(Configuration conf, TableDescriptor table) {
    this.conf = conf;
    this.table = table;
  }

  /** Returns whether a bulk load has put {@code fileName} into the region, served or not. */
  public boolean containsFile(RegionInfo region, byte[] family, String fileName)
      throws IOException {
    return loadsDirectly(family)
        && findInRegion(new Path(getTableDirectory(), region.getEncodedName()), family, fileName)
            != null;
  }

  /** Returns where a bulk load has put {@code fileName} in any region, or null. */
  public @Nullable Path findFile(byte[] family, String fileName) throws IOException {
    if (!loadsDirectly(family)) {
      return null;
    }
    Path tableDirectory = getTableDirectory();
    FileSystem fs = tableDirectory.getFileSystem(conf);
    if (fs.exists(tableDirectory)) {
      for (FileStatus region : fs.listStatus(tableDirectory)) {
        Path file = region.isDirectory() ? findInRegion(region.getPath(), family, fileName) : null;
        if (file != null) {
          return file;
        }
      }
    }
    return null;
  }

  private @Nullable Path findInRegion(Path regionDirectory, byte[] family, String fileName)
      throws IOException {
    Path file = new Path(new Path(regionDirectory, Bytes.toString(family)), fileName);
    return file.getFileSystem(conf).exists(file) ? file : null;
  }

  /** The master records the cluster's tracker in each table's descriptor. */
  private boolean loadsDirectly(byte[] family) {
    return !FamilyConfiguration.getOverrides(table, table.getColumnFamily(family))
        .getOrDefault(TRACKER_KEY, DEFAULT_TRACKER)
        .equalsIgnoreCase(DEFAULT_TRACKER);
  }

  private Path getTableDirectory() throws IOException {
    return CommonFSUtils.getTableDir(CommonFSUtils.getRootDir(conf), table.getTableName());
  }
}
