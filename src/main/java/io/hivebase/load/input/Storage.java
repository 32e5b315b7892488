package io.hivebase.load.input;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Hadoop's file systems and codecs. */
final class Storage {
  private final Configuration conf;
  private final CompressionCodecFactory codecs;

  Storage(Configuration conf) {
    this.conf = conf;
    this.codecs = new CompressionCodecFactory(conf);
  }

  /** Local files are read raw: a user who edits one leaves its hidden checksum file stale. */
  FileSystem fileSystem(Path path) throws IOException {
    FileSystem files = path.getFileSystem(conf);
    return files instanceof LocalFileSystem ? ((LocalFileSystem) files).getRaw() : files;
  }

  @Nullable CompressionCodec codec(Path path) {
    return codecs.getCodec(new Path(null, null, "/" + path.getName().toLowerCase(Locale.ROOT)));
  }
}
