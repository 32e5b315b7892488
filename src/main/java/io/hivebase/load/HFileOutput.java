package io.hivebase.load;

import io.hivebase.HivebaseException;
import io.hivebase.load.stage.Staging;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The destination of HFiles that are generated for HBase's bulk-load tool: the directory of one
 * family, and a sibling directory for each other family. The tool loads their parent.
 */
public final class HFileOutput {
  /** The setting of Hive's own handler that names the directory of one family. */
  public static final String FAMILY_PATH_KEY = "hfile.family.path";

  private final Configuration conf;
  private final List<String> families;
  private final FileSystem fs;
  private final Path familyDirectory;

  /** Rejects a {@code familyPath} that does not end in a mapped family, or that is occupied. */
  public static HFileOutput validate(Configuration conf, TableMapping mapping, String familyPath) {
    return new HFileOutput(conf, mapping, familyPath);
  }

  private HFileOutput(Configuration conf, TableMapping mapping, String familyPath) {
    this.conf = conf;
    families = mapping.families();
    try {
      Path path = new Path(familyPath);
      fs = path.getFileSystem(conf);
      familyDirectory = fs.makeQualified(path);
      if (!families.contains(familyDirectory.getName())) {
        throw new HivebaseException(
            FAMILY_PATH_KEY
                + " is "
                + familyPath
                + ", but its last component must be a column family that the table maps: "
                + String.join(", ", families)
                + ". Set it to a path such as /tmp/hfiles/"
                + families.get(0)
                + ".");
      }
      requireUnoccupied(familyDirectory);
    } catch (IOException | IllegalArgumentException e) {
      throw createPathError(familyPath, e);
    }
  }

  private void requireUnoccupied(Path directory) throws IOException {
    // The listing of a file is that file.
    if (fs.exists(directory) && fs.listStatus(directory).length > 0) {
      throw createOccupiedError(directory);
    }
  }

  /** On the destination's file system. The bulk-load tool skips a name with a leading dot. */
  Staging createStaging() throws IOException {
    try {
      return Staging.create(conf, getSibling(".hivebase-" + UUID.randomUUID()));
    } catch (HivebaseException e) {
      throw createPathError(familyDirectory.toString(), e.getCause() == null ? e : e.getCause());
    }
  }

  /** Renames the staged family directories to the destination: all of them, or none. */
  void publishFiles(Staging staging) throws IOException {
    FileSystem stagingFs = staging.fs();
    stagingFs.mkdirs(new Path(staging.root(), familyDirectory.getName()));
    List<String> stagedFamilies = new ArrayList<>();
    for (String family : families) {
      if (stagingFs.exists(new Path(staging.root(), family))) {
        requireUnoccupied(getSibling(family));
        stagedFamilies.add(family);
      }
    }
    List<Path> published = new ArrayList<>();
    try {
      for (String family : stagedFamilies) {
        renameDirectory(stagingFs, new Path(staging.root(), family), getSibling(family));
        published.add(getSibling(family));
      }
    } catch (IOException | HivebaseException e) {
      for (Path directory : published) {
        stagingFs.delete(directory, true);
      }
      throw e;
    }
  }

  private static void renameDirectory(FileSystem fs, Path source, Path target) throws IOException {
    // Not recursive, so it removes only an empty directory.
    fs.delete(target, false);
    if (!fs.rename(source, target)) {
      throw new IOException("cannot rename " + source + " to " + target);
    }
    // If another writer has just created the target, Hadoop moves the source into it.
    Path nested = new Path(target, source.getName());
    if (fs.exists(nested)) {
      fs.delete(nested, true);
      throw createOccupiedError(target);
    }
  }

  private Path getSibling(String name) {
    return new Path(familyDirectory.getParent(), name);
  }

  private static HivebaseException createOccupiedError(Path directory) {
    return new HivebaseException(
        "Cannot write HFiles to "
            + directory
            + ": it exists and is not an empty directory. Nothing was written. Load or remove its"
            + " contents, or set "
            + FAMILY_PATH_KEY
            + " to a path in a new parent directory.");
  }

  private static HivebaseException createPathError(String familyPath, Throwable cause) {
    return new HivebaseException(
        "Cannot write HFiles to "
            + familyPath
            + ": "
            + String.valueOf(cause.getMessage()).split("\n", 2)[0]
            + ". Set "
            + FAMILY_PATH_KEY
            + " to a path whose parent directory you can write to.",
        cause);
  }

  @Override
  public String toString() {
    return familyDirectory.toString();
  }
}
