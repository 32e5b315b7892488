package io.hivebase.handler.read;

import io.hivebase.HivebaseException;
import io.hivebase.handler.HBaseAccess;
import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.range.EvenCuts;
import io.hivebase.hbase.HBaseVersions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.io.HFileLink;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileInfo;
import org.apache.hadoop.hbase.regionserver.StoreFileScanner;
import org.apache.hadoop.hbase.shaded.protobuf.ProtobufUtil;
import org.apache.hadoop.hbase.shaded.protobuf.generated.SnapshotProtos.SnapshotDescription;
import org.apache.hadoop.hbase.shaded.protobuf.generated.SnapshotProtos.SnapshotRegionManifest;
import org.apache.hadoop.hbase.snapshot.SnapshotDescriptionUtils;
import org.apache.hadoop.hbase.snapshot.SnapshotManifest;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Plans the read of a snapshot from its manifest. Nothing is restored, and nothing is written. */
final class Snapshot {
  static final String NAME = HiveConf.ConfVars.HIVE_HBASE_SNAPSHOT_NAME.varname;

  /** The job property of each table, since one table's {@link #NAME} shows through in the next. */
  static final String CHOSEN = "hivebase.read.snapshot";

  private static final int SAMPLE_CELLS = 2_000;

  private final Configuration conf;
  private final TableRead read;
  private final SnapshotManifest manifest;

  private Snapshot(Configuration conf, TableRead read, SnapshotManifest manifest) {
    this.conf = conf;
    this.read = read;
    this.manifest = manifest;
  }

  /**
   * The snapshot that the table or the connection names, if it is of this table. Others are read
   * live.
   */
  static @Nullable Snapshot requested(JobConf job, TableRead read) throws IOException {
    String name = job.getTrimmed(CHOSEN, "");
    if (name.isEmpty()) {
      return null;
    }
    Configuration conf = HBaseAccess.configuration(job);
    Path root = CommonFSUtils.getRootDir(conf);
    FileSystem files = root.getFileSystem(conf);
    Path folder = SnapshotDescriptionUtils.getCompletedSnapshotDir(name, root);
    if (!files.exists(new Path(folder, SnapshotDescriptionUtils.SNAPSHOTINFO_FILE))) {
      throw new HivebaseException(
          String.format(
              "There is no snapshot \"%s\" under %s. Correct %s or hbase.rootdir, or SET %s= to read"
                  + " the live table.",
              name, root, NAME, NAME));
    }
    SnapshotDescription description = SnapshotDescriptionUtils.readSnapshotInfo(files, folder);
    return TableName.valueOf(description.getTable()).equals(read.table())
        ? new Snapshot(conf, read, SnapshotManifest.open(conf, files, folder, description))
        : null;
  }

  List<RowSplit> splits(int tasks) throws IOException {
    List<SnapshotRegionManifest> regions = new ArrayList<>();
    if (manifest.getRegionManifests() != null) {
      regions.addAll(manifest.getRegionManifests());
    }
    regions.sort((a, b) -> Bytes.compareTo(info(a).getStartKey(), info(b).getStartKey()));
    for (String family : read.mapping().families()) {
      requireReadable(family);
    }
    ByteRanges keys = read.keys();
    long bytes =
        regions.stream()
            .flatMap(region -> region.getFamilyFilesList().stream())
            .flatMap(family -> family.getStoreFilesList().stream())
            .mapToLong(SnapshotRegionManifest.StoreFile::getFileSize)
            .sum();
    SplitSize size = new SplitSize(conf, bytes, tasks);
    List<RowSplit> splits = new ArrayList<>();
    for (SnapshotRegionManifest region : regions) {
      RegionInfo info = info(region);
      ByteRanges inside = keys.within(ByteRange.ofRows(info.getStartKey(), info.getEndKey()));
      // A region that has split is listed beside its daughters.
      if (!info.isSplit() && !inside.isEmpty()) {
        try {
          addSplits(region, inside, size, splits);
        } catch (LinkageError e) {
          // An Error would end the JDBC connection without a message.
          throw HBaseVersions.createLinkageException(
              "read the snapshot " + manifest.getSnapshotDescription().getName(),
              e,
              "SET " + NAME + "= to read the live table");
        }
      }
    }
    if (splits.isEmpty()) {
      byte[] nothing = StoreFiles.toBytes(Collections.emptyList());
      splits.add(RowSplit.ofSnapshot(read.path(), ByteRanges.NONE, 0, new String[0], nothing));
    }
    return splits;
  }

  private void requireReadable(String name) {
    ColumnFamilyDescriptor family = family(name);
    if (family == null || !StoreFiles.canRead(family)) {
      throw new HivebaseException(
          String.format(
              "Cannot read the snapshot \"%s\": its family %s %s. SET %s= to read the live table, or"
                  + " clone the snapshot to a table.",
              manifest.getSnapshotDescription().getName(),
              name,
              family == null ? "is missing" : "has IS_MOB or NEW_VERSION_BEHAVIOR set",
              NAME));
    }
  }

  private void addSplits(
      SnapshotRegionManifest region, ByteRanges keys, SplitSize size, List<RowSplit> splits)
      throws IOException {
    List<StoreFiles> stores = new ArrayList<>();
    long bytes = 0;
    long largest = -1;
    StoreFiles largestStore = null;
    String largestLink = "";
    for (SnapshotRegionManifest.FamilyFiles files : region.getFamilyFilesList()) {
      String name = files.getFamilyName().toStringUtf8();
      if (read.mapping().families().contains(name)) {
        StoreFiles store = StoreFiles.of(manifest.getTableDescriptor(), family(name));
        for (SnapshotRegionManifest.StoreFile file : files.getStoreFilesList()) {
          String link = link(info(region), file.getName());
          store.links.add(link);
          bytes += file.getFileSize();
          if (file.getFileSize() > largest) {
            largest = file.getFileSize();
            largestStore = store;
            largestLink = link;
          }
        }
        stores.add(store);
      }
    }
    if (largestStore == null) {
      return;
    }
    byte[] described = StoreFiles.toBytes(stores);
    int parts = keys.isPoints() ? 1 : size.parts(bytes);
    HStoreFile file = largestStore.open(conf, largestLink);
    try {
      String[] hosts =
          file.getHDFSBlockDistribution().getTopHosts().stream().limit(3).toArray(String[]::new);
      for (ByteRanges part : keys.cutAt(cuts(file, parts))) {
        splits.add(RowSplit.ofSnapshot(read.path(), part, bytes / parts, hosts, described));
      }
    } finally {
      file.closeStoreFile(false);
    }
  }

  private static List<byte[]> cuts(HStoreFile file, int parts) throws IOException {
    if (parts == 1) {
      return Collections.emptyList();
    }
    List<byte[]> sample = new ArrayList<>();
    try (StoreFileScanner cells = file.getPreadScanner(false, Long.MAX_VALUE, 0, false)) {
      cells.seek(KeyValue.LOWESTKEY);
      while (sample.size() < SAMPLE_CELLS && cells.peek() != null) {
        sample.add(CellUtil.cloneRow(cells.next()));
      }
    }
    file.getLastKey().ifPresent(last -> sample.add(CellUtil.cloneRow(last)));
    return sample.isEmpty() ? Collections.emptyList() : EvenCuts.of(sample, parts);
  }

  /** A reference, "file.parent", is its parent's file within this region's keys. */
  private String link(RegionInfo region, String file) {
    String owner = region.getEncodedName();
    String name = file;
    if (!HFileLink.isHFileLink(file) && StoreFileInfo.isReference(file)) {
      owner = file.substring(file.lastIndexOf('.') + 1);
      name = file.substring(0, file.lastIndexOf('.'));
    }
    return HFileLink.isHFileLink(name)
        ? name
        : HFileLink.createHFileLinkName(read.table(), owner, name);
  }

  private ColumnFamilyDescriptor family(String name) {
    return manifest.getTableDescriptor().getColumnFamily(Bytes.toBytes(name));
  }

  private static RegionInfo info(SnapshotRegionManifest region) {
    return ProtobufUtil.toRegionInfo(region.getRegionInfo());
  }
}
