package io.hivebase.handler.write;

import io.hivebase.HivebaseException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which the tasks of one write say where they have staged their rows. Only the
 * session makes it, and both the tasks and the commit fail without it. So an empty folder proves
 * that there are no rows, where finding no staged files would prove nothing.
 */
final class Receipts {
  /** Stands for the name of the table that CREATE TABLE AS SELECT is about to make. */
  static final String NEW_TABLE = "";

  static final String PROPERTY = "hivebase.statement.receipts";

  private static final String REFUSAL = "refusal";

  private final FileSystem fs;
  private final Path folder;
  private final Path tasks;
  private final Path start;

  private Receipts(Configuration conf, Path folder) throws IOException {
    fs = folder.getFileSystem(conf);
    this.folder = fs.makeQualified(folder);
    tasks = new Path(this.folder, "tasks");
    start = new Path(this.folder, "start");
  }

  /** As the session finds them. They lie in its scratch folder, which Hive deletes with it. */
  static Receipts ofStatement(Configuration statement, String table) throws IOException {
    String query = statement.get("hive.query.id", "");
    String name = "hivebase-receipts-" + hash(query + " " + table.toLowerCase(Locale.ROOT));
    return new Receipts(statement, new Path(SessionState.getHDFSSessionPath(statement), name));
  }

  /** As a job and its tasks find them. */
  static Receipts ofSink(Configuration job, Properties table) throws IOException {
    String folder = table.getProperty(PROPERTY);
    if (folder == null) {
      throw new HivebaseException(
          "Only Hive's own INSERT can write " + table.get("name") + " through this handler.");
    }
    return new Receipts(job, new Path(URI.create(folder)));
  }

  static String hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** The folder's URI, which is how a plan names it. */
  @Override
  public String toString() {
    return folder.toUri().toString();
  }

  /** Makes the folder, or empties it: Hive may run a failed query or job again in another shape. */
  void reset() throws IOException {
    fs.delete(tasks, true);
    if (!fs.mkdirs(tasks)) {
      throw new IOException("Cannot make " + tasks);
    }
  }

  boolean exist() throws IOException {
    return fs.exists(tasks);
  }

  void noteStart(long time) throws IOException {
    write(start, Long.toString(time));
  }

  long start() throws IOException {
    require();
    return Long.parseLong(read(start));
  }

  /** Notes a file that is whole. */
  void add(Path staged) throws IOException {
    publish(staged.getName(), staged.toUri().toString());
  }

  /** The staged files of all attempts. */
  List<Path> files() throws IOException {
    require();
    List<Path> files = new ArrayList<>();
    for (FileStatus receipt : fs.listStatus(tasks, path -> !path.getName().startsWith(REFUSAL))) {
      files.add(new Path(URI.create(read(receipt.getPath()))));
    }
    return files;
  }

  void noteRefusal(String message) throws IOException {
    publish(REFUSAL + UUID.randomUUID(), message);
  }

  /** Why a task refused a row, if one did. */
  @Nullable String refusal() throws IOException {
    FileStatus[] notes = fs.listStatus(tasks, path -> path.getName().startsWith(REFUSAL));
    return notes.length == 0 ? null : read(notes[0].getPath());
  }

  void remove() throws IOException {
    fs.delete(folder, true);
  }

  private void require() throws IOException {
    if (!exist()) {
      throw lost(tasks);
    }
  }

  static HivebaseException lost(Path path) {
    return new HivebaseException(
        "Cannot tell which rows the statement's tasks wrote, because "
            + path
            + " is missing. Nothing was written. Check that hive.exec.scratchdir is on a file"
            + " system that all machines share, and that nothing else deletes from it.");
  }

  /** By rename, since a speculative attempt may still be at work when the commit reads. */
  private void publish(String name, String text) throws IOException {
    require();
    Path draft = new Path(folder, name);
    write(draft, text);
    if (!fs.rename(draft, new Path(tasks, name))) {
      throw new IOException("Cannot move " + draft + " to " + tasks);
    }
  }

  private void write(Path file, String text) throws IOException {
    try (FSDataOutputStream out = fs.create(file)) {
      Text.writeString(out, text);
    }
  }

  private String read(Path file) throws IOException {
    try (FSDataInputStream in = fs.open(file)) {
      return Text.readString(in);
    } catch (FileNotFoundException e) {
      throw lost(file);
    }
  }
}
