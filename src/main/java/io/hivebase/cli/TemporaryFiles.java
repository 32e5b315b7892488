package io.hivebase.cli;

import io.hivebase.UserThreads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;

/** Private files that last as long as this process. */
final class TemporaryFiles {
  private TemporaryFiles() {}

  /** A path with this name, alone in a new folder. */
  static Path create(String name) throws IOException {
    Path folder = Files.createTempDirectory("hivebase");
    Runtime.getRuntime()
        .addShutdownHook(
            UserThreads.create("hivebase-cleanup", () -> FileUtil.fullyDelete(folder.toFile())));
    return folder.resolve(name);
  }
}
