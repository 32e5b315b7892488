package io.hivebase.load.stage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk without two costs of Hadoop's own class: checksum files, which HFiles do not need,
 * and a {@code chmod} process for each file where the native library is missing.
 */
final class LocalFiles extends RawLocalFileSystem {
  LocalFiles(Configuration conf) {
    // Not initialize: it enters the class in a static table, which would keep each connection's
    // copy of the jar in HiveServer2 for good.
    setConf(conf);
    statistics = new Statistics("file");
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Files.setPosixFilePermissions(
        pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
  }
}
