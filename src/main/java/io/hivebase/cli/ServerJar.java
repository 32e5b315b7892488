package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.load.stage.HomeFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.MD5Hash;

/** Puts hivebase.jar where HiveServer2 can read it. */
final class ServerJar {
  private ServerJar() {}

  /** In the user's home folder on the cluster, under a name that changes with the content. */
  static String publish(Configuration settings, HiveServer server) throws IOException {
    java.nio.file.Path jar = Installation.jar();
    FileSystem files = FileSystem.get(settings);
    if (files.getUri().getScheme().equals("file")) {
      if (server.isOnThisMachine()) {
        return onThisMachine(jar);
      }
      throw new HivebaseException(
          "HiveServer2 at "
              + server.address()
              + " cannot read this machine's hivebase.jar. Set HADOOP_CONF_DIR, so that it can be"
              + " copied to the cluster, or say with --jar where the server finds it.");
    }
    Path folder = new Path(HomeFolder.on(files), ".hivebase");
    Path copy;
    try (InputStream content = Files.newInputStream(jar)) {
      copy = new Path(folder, "hivebase-" + MD5Hash.digest(content) + ".jar");
    }
    if (!files.exists(copy)) {
      Path partial = new Path(folder, UUID.randomUUID() + ".partial");
      FileSystem.mkdirs(files, folder, new FsPermission("755"));
      files.copyFromLocalFile(new Path(jar.toUri()), partial);
      files.setPermission(partial, new FsPermission("644"));
      if (!files.rename(partial, copy)) {
        // Another run was first.
        files.delete(partial, false);
      }
    }
    return copy.toString();
  }

  /** ADD JAR takes no path that needs escaping in a URI, so such a jar goes by a plain name. */
  static String onThisMachine(java.nio.file.Path jar) throws IOException {
    if (jar.toString().matches("[\\w/.@+-]+") && !jar.toString().contains("--")) {
      return jar.toString();
    }
    java.nio.file.Path copy = TemporaryFiles.create("hivebase.jar");
    Files.copy(jar, copy, StandardCopyOption.COPY_ATTRIBUTES);
    Files.setPosixFilePermissions(copy.getParent(), PosixFilePermissions.fromString("rwxr-xr-x"));
    return copy.toString();
  }
}
