package io.hivebase.load.hfile;

import io.hivebase.hbase.FamilyConfiguration;
import io.hivebase.hbase.HFiles;
import io.hivebase.load.stage.Chunk;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.io.hfile.CorruptHFileException;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileScanner;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads the cells of a chunk's files in HBase's order. The cells stay valid. */
public final class ChunkReader implements Closeable {
  private final List<Closeable> resources = new ArrayList<>();
  private final PriorityQueue<StoreFileScanner> scanners =
      new PriorityQueue<>(
          Comparator.comparing(StoreFileScanner::peek, CellComparator.getInstance()));

  /** {@code table} has the settings that decoding may need, such as a compression dictionary. */
  public ChunkReader(
      Configuration conf, TableDescriptor table, FileSystem fs, Path directory, Chunk chunk)
      throws IOException {
    HFileMetrics.disableIfUnlinkable();
    try {
      for (Chunk.File file : chunk.files()) {
        openFile(
            FamilyConfiguration.create(conf, table, file.family()),
            fs,
            chunk.path(directory, file));
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private void openFile(Configuration conf, FileSystem fs, Path path) throws IOException {
    try {
      HStoreFile file = HFiles.openFile(conf, fs, path);
      resources.add(() -> file.closeStoreFile(false));
      StoreFileScanner scanner = file.getPreadScanner(false, Long.MAX_VALUE, 0, false);
      resources.add(0, scanner);
      if (scanner.seek(KeyValue.LOWESTKEY)) {
        scanners.add(scanner);
      }
    } catch (CorruptHFileException e) {
      throw new DamagedHFileException(path, e);
    }
  }

  public @Nullable Cell next() throws IOException {
    StoreFileScanner scanner = scanners.poll();
    if (scanner == null) {
      return null;
    }
    Cell cell = scanner.next();
    if (scanner.peek() != null) {
      scanners.add(scanner);
    }
    return cell;
  }

  @Override
  public void close() {
    resources.forEach(IOUtils::closeStream);
  }
}
