package io.hivebase.load.engine;

import io.hivebase.load.row.Origin;
import io.hivebase.load.row.Reject;
import io.hivebase.load.row.RejectHandler;
import io.hivebase.load.row.RowFailure;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The rejects on their way to the client: a file for each part, in its task's folder. */
final class Rejects {
  private static final String PREFIX = "rejects-";

  private Rejects() {}

  static Path file(Path taskFolder, int part) {
    return new Path(taskFolder, PREFIX + part);
  }

  static RowFailure tooMany(Reject first) {
    long origin = Origin.of(first.part(), first.position());
    return new RowFailure(RowFailure.Kind.REJECT, origin, origin, first.reason(), first.text());
  }

  static void replay(FileSystem fs, Collection<Path> taskFolders, RejectHandler handler)
      throws IOException {
    Map<Integer, Path> files = new TreeMap<>();
    for (Path folder : taskFolders) {
      for (FileStatus file : fs.listStatus(folder, path -> path.getName().startsWith(PREFIX))) {
        String part = file.getPath().getName().substring(PREFIX.length());
        files.put(Integer.valueOf(part), file.getPath());
      }
    }
    for (Path file : files.values()) {
      try (DataInputStream in = new DataInputStream(new BufferedInputStream(fs.open(file)))) {
        while (hasMore(in)) {
          handler.accept(Reject.read(in));
        }
      }
    }
  }

  private static boolean hasMore(DataInputStream in) throws IOException {
    in.mark(1);
    boolean more = in.read() >= 0;
    in.reset();
    return more;
  }
}
