package io.hivebase.hbase;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.io.HFileLink;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileInfo;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.jspecify.annotations.Nullable;

/**
 * Opens HFiles through the constructors that HBase 2.4, 2.5 and 2.6 share. Those that take a path
 * changed in 2.6, and {@code HFile.Reader.getScanner} in 2.5. The caller closes each file.
 */
public final class HFiles {
  private HFiles() {}

  /** Opens a file outside any table, such as a staged one. */
  public static HStoreFile openFile(Configuration conf, FileSystem fs, Path path)
      throws IOException {
    return openStoreFile(conf, fs, path, null);
  }

  /**
   * Opens the target of an HFileLink name, in its table or in the archive.
   *
   * @param overrides the result of {@link FamilyConfiguration#getOverrides}
   */
  public static HStoreFile openLink(
      Configuration conf, Map<String, String> overrides, String family, String linkName)
      throws IOException {
    // HBase takes the family from the parent's name, and never accesses this path.
    Path path = new Path(new Path(CommonFSUtils.getRootDir(conf), family), linkName);
    return openStoreFile(
        FamilyConfiguration.create(conf, overrides),
        CommonFSUtils.getRootDirFileSystem(conf),
        path,
        HFileLink.buildFromHFileLinkPattern(conf, path));
  }

  private static HStoreFile openStoreFile(
      Configuration conf, FileSystem fs, Path path, @Nullable HFileLink link) throws IOException {
    // The reader takes only the path from this status, and fetches the length itself.
    FileStatus status = new FileStatus(0, false, 0, 0, 0, path);
    HStoreFile file =
        new HStoreFile(
            new StoreFileInfo(conf, fs, status, link), BloomType.NONE, CacheConfig.DISABLED);
    file.initReader();
    return file;
  }
}
