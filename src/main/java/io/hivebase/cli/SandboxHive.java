package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The major version of a sandbox's Hive. It never changes, since the metastores' schemas differ.
 */
final class SandboxHive {
  private static final String RECORD = "hive-version";
  private static final int OLDEST_JAVA_FOR_HIVE_4 = 21;

  private final int version;

  private SandboxHive(int version) {
    this.version = version;
  }

  /**
   * The directory's version. For a new one, {@code requested} or the newest that this Java runs.
   */
  static SandboxHive select(SandboxFolder directory, @Nullable Integer requested)
      throws IOException {
    Integer existing = findVersion(directory);
    if (existing != null && requested != null && !existing.equals(requested)) {
      throw new HivebaseException(
          String.format(
              "The sandbox in %s has Hive %d, and its metastore does not work with Hive %d. For Hive"
                  + " %d, set HIVEBASE_SANDBOX to a new directory.",
              directory, existing, requested, requested));
    }
    Integer version = existing != null ? existing : requested;
    return new SandboxHive(version != null ? version : canRunHive4() ? 4 : 3);
  }

  /** Null for a new directory. A metastore with no record is of Hive 3. */
  static @Nullable Integer findVersion(SandboxFolder directory) throws IOException {
    Path record = directory.resolve(RECORD);
    if (!Files.exists(record)) {
      return Files.exists(directory.resolve("metastore")) ? Integer.valueOf(3) : null;
    }
    String text = readText(record);
    if (!text.matches("[34]")) {
      throw new HivebaseException(
          record + " must hold 3 or 4, the Hive version that created the sandbox. Correct it.");
    }
    return Integer.valueOf(text);
  }

  private static boolean canRunHive4() {
    return Double.parseDouble(System.getProperty("java.specification.version"))
        >= OLDEST_JAVA_FOR_HIVE_4;
  }

  void requireSupportedJava() {
    if (version == 4 && !canRunHive4()) {
      throw new HivebaseException(
          "A sandbox with Hive 4 needs Java "
              + OLDEST_JAVA_FOR_HIVE_4
              + " or later, and this is Java "
              + System.getProperty("java.specification.version")
              + ". Set JAVA_HOME to Java 25, or run sandbox start --hive 3 with HIVEBASE_SANDBOX"
              + " set to a new directory.");
    }
  }

  void recordIn(SandboxFolder directory) throws IOException {
    if (!Files.exists(directory.resolve(RECORD))) {
      Files.write(directory.resolve(RECORD), (version + "\n").getBytes(UTF_8));
    }
  }

  /** The build lists each version's jars beside hivebase.jar; the package has relative paths. */
  String getClassPath() throws IOException {
    Path list = Installation.jar().resolveSibling(version == 4 ? "classpath-hive4" : "classpath");
    StringJoiner classPath = new StringJoiner(":");
    for (String entry : readText(list).split(":")) {
      classPath.add(list.resolveSibling(entry).toString());
    }
    return classPath.toString();
  }

  private static String readText(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).trim();
  }

  @Override
  public String toString() {
    return "Hive " + version;
  }
}
