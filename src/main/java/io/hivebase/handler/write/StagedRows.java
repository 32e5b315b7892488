package io.hivebase.handler.write;

import io.hivebase.HivebaseException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;

/**
 * The files in which one statement's tasks left their rows for one table. They lie in the scratch
 * folder of the statement, which Hive deletes however it ends: on Tez, a handler never hears of a
 * failure. A file is named {@code task.attempt.random}.
 */
final class StagedRows {
  private static final String SCRATCH_NAME = "hive_\\d{4}-\\d\\d-\\d\\d_.*";

  private final List<Path> files = new ArrayList<>();
  private long bytes;

  private StagedRows() {}

  List<Path> files() {
    return files;
  }

  long bytes() {
    return bytes;
  }

  /** A new file for a task's sink. Sinks of one table, as in a union, differ in their paths. */
  static Path taskFile(Configuration task, Path sink) {
    String[] attempt = Utilities.getTaskId(task).split("_", 2);
    String vertex = task.get(Operator.CONTEXT_NAME_KEY, "");
    String name = Receipts.hash(vertex + " " + sink) + "-" + attempt[0];
    return new Path(folder(task), name + "." + attempt[1] + "." + UUID.randomUUID());
  }

  /** A task knows the statement's scratch folder only as the place of its plan. */
  private static Path folder(Configuration task) {
    // Hive stores a URI. Its own getPlanPath reads that as a path, where a space stays "%20".
    String plan = HiveConf.getVar(task, HiveConf.ConfVars.PLAN);
    Path scratch = plan.isEmpty() ? null : new Path(URI.create(plan));
    while (scratch != null && !scratch.getName().matches(SCRATCH_NAME)) {
      scratch = scratch.getParent();
    }
    if (scratch == null) {
      throw new HivebaseException(
          "Cannot stage rows: Hive's plan " + plan + " is in no scratch folder.");
    }
    return new Path(scratch, "hivebase-rows");
  }

  /**
   * Takes one attempt of each task: the largest, as Hive does for its own files, because a task
   * whose reader fails still closes its writer as if all were well.
   */
  static StagedRows of(Configuration conf, Receipts receipts) throws IOException {
    Map<String, Map<String, StagedRows>> tasks = new TreeMap<>();
    for (Path file : receipts.files()) {
      String[] name = file.getName().split("\\.");
      StagedRows attempt =
          tasks
              .computeIfAbsent(name[0], task -> new TreeMap<>())
              .computeIfAbsent(name[1], number -> new StagedRows());
      attempt.files.add(file);
      attempt.bytes += size(conf, file);
    }
    StagedRows all = new StagedRows();
    for (Map<String, StagedRows> attempts : tasks.values()) {
      StagedRows largest = new StagedRows();
      for (StagedRows attempt : attempts.values()) {
        largest = attempt.bytes >= largest.bytes ? attempt : largest;
      }
      all.files.addAll(largest.files);
      all.bytes += largest.bytes;
    }
    return all;
  }

  private static long size(Configuration conf, Path file) throws IOException {
    try {
      return file.getFileSystem(conf).getFileStatus(file).getLen();
    } catch (FileNotFoundException e) {
      throw Receipts.lost(file);
    }
  }
}
