package io.hivebase.sandbox;

import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The local disk for HBase's servers. It keeps no checksums: Hadoop's default buffers the
 * write-ahead log for them, so that a kill would lose acknowledged writes.
 */
public final class ServerFileSystem extends RawLocalFileSystem {
  /** With a name, HBase moves bulk-loaded files as it does on HDFS. With none it copies them. */
  @Override
  public String getCanonicalServiceName() {
    return "file";
  }
}
