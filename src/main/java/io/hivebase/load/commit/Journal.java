package io.hivebase.load.commit;

import io.hivebase.HivebaseException;
import io.hivebase.hbase.StoreDirectories;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.Fields;
import io.hivebase.load.stage.Staging;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.ColumnPrefixFilter;

/** How far a commit has come, kept in its staging folder so that a rerun can go on from there. */
final class Journal {
  private final TargetTable table;
  private final Staging staging;
  private final FileSystem fs;
  private final Path done;
  private final Path handovers;

  Journal(TargetTable table, Staging staging) {
    this.table = table;
    this.staging = staging;
    fs = staging.fs();
    done = staging.work("done");
    handovers = staging.work("handovers");
  }

  boolean hasStarted() throws IOException {
    return fs.exists(done);
  }

  void start() throws IOException {
    fs.mkdirs(done);
  }

  void markDone(Chunk chunk) throws IOException {
    fs.create(new Path(done, chunk.name())).close();
  }

  /** Notes a folder of HBase's, through which a region server moves files on their way in. */
  void addHandover(String folder) throws IOException {
    staging.publish(
        new Path(handovers, new Path(folder).getName()), new Fields().put("folder", folder));
  }

  List<String> handovers() throws IOException {
    List<String> folders = new ArrayList<>();
    if (fs.exists(handovers)) {
      for (FileStatus note : fs.listStatus(handovers)) {
        folders.add(staging.read(note.getPath()).text("folder"));
      }
    }
    return folders;
  }

  /** The chunks with the files that the table still lacks. Fails if one of those is lost. */
  List<Chunk> remaining(Path folder, List<Chunk> chunks) throws IOException {
    List<Chunk> remaining = new ArrayList<>();
    for (Chunk chunk : chunks) {
      if (fs.exists(new Path(done, chunk.name()))) {
        continue;
      }
      List<Chunk.File> files = new ArrayList<>();
      for (Chunk.File file : chunk.files()) {
        if (isWaiting(folder, chunk, file)) {
          files.add(file);
        }
      }
      if (!files.isEmpty()) {
        remaining.add(new Chunk(chunk.name(), chunk.firstRow(), chunk.lastRow(), files));
      }
    }
    return remaining;
  }

  private boolean isWaiting(Path folder, Chunk chunk, Chunk.File file) throws IOException {
    Path path = chunk.path(folder, file);
    try {
      long size = fs.getFileStatus(path).getLen();
      if (size != file.size()) {
        throw new HivebaseException(
            "The staged file "
                + path
                + " has "
                + size
                + " bytes, not "
                + file.size()
                + ". Load again.");
      }
      return true;
    } catch (FileNotFoundException e) {
      for (String handover : handovers()) {
        Path moved = chunk.path(new Path(handover), file);
        if (moved.getFileSystem(table.conf()).getUri().equals(fs.getUri())
            && fs.exists(moved)
            && fs.rename(moved, path)) {
          return true;
        }
      }
      if (tableHas(file.firstCell())) {
        return false;
      }
      if (!restoreFromRegion(file, path)) {
        throw new HivebaseException(
            "The staged file "
                + path
                + " is gone, and "
                + table.name()
                + " does not show its cells. Load again.",
            e);
      }
      return true;
    }
  }

  /**
   * Restores a file that a failed bulk load left in a region with the FILE store tracker. It is
   * copied, not moved, because a load whose response timed out may still start to serve it.
   */
  private boolean restoreFromRegion(Chunk.File file, Path stagedPath) throws IOException {
    Path source =
        new StoreDirectories(table.conf(), table.descriptor())
            .findFile(file.family(), stagedPath.getName());
    if (source == null) {
      return false;
    }
    Path copy = staging.work("restored-" + UUID.randomUUID());
    return FileUtil.copy(source.getFileSystem(table.conf()), source, fs, copy, false, table.conf())
        && fs.rename(copy, stagedPath);
  }

  private boolean tableHas(Cell cell) throws IOException {
    byte[] row = CellUtil.cloneRow(cell);
    Scan scan = new Scan().withStartRow(row).withStopRow(row, true).setRaw(true);
    scan.addFamily(CellUtil.cloneFamily(cell)).setTimestamp(cell.getTimestamp());
    return table.hasAny(scan.setFilter(new ColumnPrefixFilter(CellUtil.cloneQualifier(cell))));
  }
}
