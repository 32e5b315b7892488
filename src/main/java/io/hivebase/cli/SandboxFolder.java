package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.hivebase.HivebaseException;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.apache.hadoop.fs.FileUtil;

/** The folder that holds one sandbox's data, settings, logs and copies of the jars. */
final class SandboxFolder {
  private static final String[] JARS = {"hivebase.jar", "hivebase-sandbox.jar"};

  private final Path path;

  SandboxFolder(Path path) {
    this.path = path.toAbsolutePath().normalize();
  }

  Path resolve(String name) {
    return path.resolve(name);
  }

  void create() throws IOException {
    Files.createDirectories(path);
    String[] names = path.toFile().list();
    // A start empties tmp and conf, which must never hit a folder of the user's.
    if (names != null && names.length > 0 && !Arrays.asList(names).contains("start.lock")) {
      throw new HivebaseException(
          path + " holds other files. Set HIVEBASE_SANDBOX to a new or empty folder.");
    }
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
  }

  /** Lays out everything but the data afresh. */
  void prepare() throws IOException {
    Files.deleteIfExists(resolve("url"));
    for (String name : new String[] {"tmp", "work", "conf"}) {
      FileUtil.fullyDelete(resolve(name).toFile());
    }
    for (String name : new String[] {"tmp", "work", "conf", "lib", "log"}) {
      Files.createDirectories(resolve(name));
    }
    // Copies, since a build would rewrite the originals under the running process.
    for (String jar : JARS) {
      Files.copy(Installation.jar().resolveSibling(jar), copyOf(jar), REPLACE_EXISTING);
    }
    String inXml = path.toString().replace("&", "&amp;").replace("<", "&lt;");
    try (DirectoryStream<Path> sites =
        Files.newDirectoryStream(Installation.resolve("conf/sandbox"))) {
      for (Path site : sites) {
        String text = new String(Files.readAllBytes(site), UTF_8);
        Files.write(
            resolve("conf").resolve(site.getFileName()),
            text.replace("${hivebase.sandbox}", inXml).getBytes(UTF_8));
      }
    }
  }

  boolean holdsThisBuild() throws IOException {
    for (String jar : JARS) {
      byte[] built = Files.readAllBytes(Installation.jar().resolveSibling(jar));
      if (!Arrays.equals(built, Files.readAllBytes(copyOf(jar)))) {
        return false;
      }
    }
    return true;
  }

  Path copyOf(String jar) {
    return resolve("lib" + File.separator + jar);
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
