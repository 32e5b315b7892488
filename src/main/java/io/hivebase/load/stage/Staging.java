package io.hivebase.load.stage;

import io.hivebase.HivebaseException;
import io.hivebase.settings.Setting;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A load's folder, private to its user: a folder of HFiles for each family, the manifest, which is
 * written last, and a hidden folder of work, which HBase's own bulk load ignores.
 */
public final class Staging {

  private static final Logger LOG = LoggerFactory.getLogger(Staging.class);
  private static final String MANIFEST = "hivebase.manifest";
  private static final String WORK = ".work";
  private static final String NAME_PREFIX = "hivebase-load-";
  private static final int FORMAT = 1;
  private static final long ABANDONED_AFTER_MILLIS = TimeUnit.DAYS.toMillis(7);

  private final FileSystem fs;
  private final Path root;

  public Staging(Configuration conf, Path folder) throws IOException {
    FileSystem given = folder.getFileSystem(conf);
    fs = "file".equals(given.getUri().getScheme()) ? new LocalFiles(conf) : given;
    root = given.makeQualified(folder);
  }

  /** Makes a folder of a new name within the given one, or within the default one. */
  public static Staging createIn(Configuration conf, @Nullable Path parent) throws IOException {
    Path within = parent != null ? parent : defaultParent(conf);
    Staging staging = create(conf, new Path(within, NAME_PREFIX + UUID.randomUUID()));
    if (parent == null) {
      staging.removeAbandonedNeighbours();
    }
    return staging;
  }

  private static Path defaultParent(Configuration conf) throws IOException {
    String named = conf.getTrimmed(Setting.STAGING_DIRECTORY.getKey(), "");
    if (!named.isEmpty()) {
      return new Path(named);
    }
    FileSystem fs = FileSystem.get(conf);
    if ("file".equals(fs.getUri().getScheme())) {
      String user = UserGroupInformation.getCurrentUser().getShortUserName();
      return new Path(System.getProperty("java.io.tmpdir"), "hivebase-staging-" + user);
    }
    return new Path(HomeFolder.on(fs), "hivebase-staging");
  }

  /** Makes the folder, or takes an empty one. */
  public static Staging create(Configuration conf, Path folder) throws IOException {
    Staging staging = new Staging(conf, folder);
    FileSystem fs = staging.fs;
    try {
      if (fs.exists(staging.root) && fs.listStatus(staging.root).length > 0) {
        throw new HivebaseException(
            "Cannot prepare a load in "
                + staging
                + ": it is not empty. Remove it, or name a new folder.");
      }
      if (!fs.mkdirs(staging.root) || !fs.mkdirs(staging.work())) {
        throw new IOException("the folder cannot be made");
      }
      fs.setPermission(staging.root, new FsPermission((short) 0700));
    } catch (IOException e) {
      throw new HivebaseException(
          "Cannot stage the load in "
              + staging
              + ": "
              + String.valueOf(e.getMessage()).split("\n")[0]
              + ". Name a folder that you may write to; the setting is "
              + Setting.STAGING_DIRECTORY.getKey()
              + ".",
          e);
    }
    return staging;
  }

  /** A process that is killed before its manifest leaves a folder that nothing can use. */
  private void removeAbandonedNeighbours() {
    long limit = System.currentTimeMillis() - ABANDONED_AFTER_MILLIS;
    try {
      for (FileStatus other :
          fs.listStatus(root.getParent(), path -> path.getName().startsWith(NAME_PREFIX))) {
        if (other.getModificationTime() < limit
            && !fs.exists(new Path(other.getPath(), MANIFEST))) {
          fs.delete(other.getPath(), true);
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot remove abandoned loads beside {}", root, e);
    }
  }

  public FileSystem fs() {
    return fs;
  }

  public Path root() {
    return root;
  }

  public boolean isLocal() {
    return fs instanceof LocalFiles;
  }

  private Path work() {
    return new Path(root, WORK);
  }

  /** A path within the hidden folder. */
  public Path work(String name) {
    return new Path(work(), name);
  }

  public Fields read(Path file) throws IOException {
    try (InputStream in = new BufferedInputStream(fs.open(file))) {
      return Fields.read(in);
    }
  }

  /** Writes a file whole or not at all. Where two write one file, either's is kept. */
  public void publish(Path file, Fields fields) throws IOException {
    Path draft = work("draft-" + UUID.randomUUID());
    try (OutputStream out = fs.create(draft)) {
      fields.write(out);
    }
    fs.mkdirs(file.getParent());
    if (!fs.rename(draft, file) && !fs.exists(file)) {
      throw new IOException("Cannot rename " + draft + " to " + file);
    }
  }

  /** Moves a chunk from the folder of the task that wrote it to its place in the load. */
  public void adopt(Path taskFolder, Chunk chunk) throws IOException {
    for (Chunk.File file : chunk.files()) {
      Path target = chunk.path(root, file);
      fs.mkdirs(target.getParent());
      if (!fs.rename(chunk.path(taskFolder, file), target)) {
        throw new IOException("Cannot rename " + chunk.path(taskFolder, file) + " to " + target);
      }
    }
  }

  public void writeManifest(LoadPlan plan, Report report) throws IOException {
    Fields manifest = new Fields().put("format", FORMAT);
    plan.write(manifest.under("plan"));
    report.write(manifest.under("report"));
    publish(new Path(root, MANIFEST), manifest);
  }

  /** The manifest, with the fields {@code plan} and {@code report}. */
  public Fields readManifest() throws IOException {
    Path file = new Path(root, MANIFEST);
    if (!fs.exists(file)) {
      throw new HivebaseException(
          fs.exists(work())
              ? "The load in "
                  + this
                  + " was not prepared to its end. Remove the folder and load again."
              : "There is no prepared load in "
                  + this
                  + ". A commit that succeeds removes its folder.");
    }
    Fields manifest = read(file);
    if (!manifest.text("format").equals(Integer.toString(FORMAT))) {
      throw new HivebaseException(
          "The load in "
              + this
              + " has format "
              + manifest.text("format")
              + ", and this hivebase reads format "
              + FORMAT
              + ". Commit it with the version that prepared it, or load again.");
    }
    return manifest;
  }

  /** Removes what the load put here, the manifest first, and then the folder if it is empty. */
  public void remove(LoadPlan plan) {
    // HDFS makes no call for a thread that is marked as interrupted, as a cancelled load's is.
    boolean interrupted = Thread.interrupted();
    try {
      fs.delete(new Path(root, MANIFEST), false);
      for (String family : plan.layout().mapping().families()) {
        fs.delete(new Path(root, family), true);
      }
      fs.delete(work(), true);
      if (fs.listStatus(root).length == 0) {
        fs.delete(root, false);
      }
    } catch (IOException e) {
      LOG.warn("Cannot remove {}", root, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
