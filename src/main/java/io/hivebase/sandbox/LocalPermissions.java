package io.hivebase.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Map;
import javassist.CannotCompileException;
import javassist.CtClass;
import javassist.NotFoundException;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Without its native library, Hadoop starts a chmod process for each local file that it makes, and
 * an ls for each that it lists. That was a third of a small query's time.
 */
public final class LocalPermissions {
  private static final String SELF = "io.hivebase.sandbox.LocalPermissions";
  private static final String FILES = "org/apache/hadoop/fs/RawLocalFileSystem";

  public final FsPermission permission;
  public final String owner;
  public final String group;

  /** Reads those of a file. */
  public LocalPermissions(File file) throws IOException {
    PosixFileAttributes posix = Files.readAttributes(file.toPath(), PosixFileAttributes.class);
    // Unlike the POSIX view, the mode has the sticky bit.
    int mode = (Integer) Files.getAttribute(file.toPath(), "unix:mode");
    permission = new FsPermission((short) (mode & 01777));
    owner = posix.owner().getName();
    group = posix.group().getName();
  }

  public static void set(File file, FsPermission permission) throws IOException {
    Files.setAttribute(file.toPath(), "unix:mode", (int) permission.toShort());
  }

  static void addTo(Map<String, Agent.Patch> patches) {
    patches.put(FILES, LocalPermissions::noChmod);
    patches.put(FILES + "$DeprecatedRawLocalFileStatus", LocalPermissions::noLs);
  }

  private static void noChmod(CtClass type) throws CannotCompileException, NotFoundException {
    type.getDeclaredMethod("setPermission").setBody(SELF + ".set(pathToFile($1), $2);");
  }

  /** For a file that cannot be read, Hadoop's own code goes on and decides. */
  private static void noLs(CtClass type) throws CannotCompileException, NotFoundException {
    type.getDeclaredMethod("loadPermissionInfoByNonNativeIO")
        .insertBefore(
            String.format(
                "try { %1$s read = new %1$s(new java.io.File(getPath().toUri()));"
                    + " setPermission(read.permission); setOwner(read.owner); setGroup(read.group);"
                    + " return; } catch (java.io.IOException e) {}",
                SELF));
  }
}
