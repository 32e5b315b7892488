package io.hivebase.linkage;

import io.hivebase.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The lists of jars that the build leaves in target. */
final class ClassPaths {
  private ClassPaths() {}

  /** Reads a file of colon-separated paths. Like the JVM, it ignores the POMs among them. */
  static List<Path> readClassPath(String fileName) throws IOException {
    String classPath = Files.readString(Project.path("target/" + fileName)).strip();
    return Stream.of(classPath.split(":"))
        .filter(path -> !path.endsWith(".pom"))
        .map(Path::of)
        .toList();
  }

  /** Returns the jars of one release that the POM copies to target/linkage. */
  static List<Path> listReleaseJars(String project, String version) throws IOException {
    try (Stream<Path> jars = Files.list(Project.path("target/linkage"))) {
      return jars.filter(jar -> hasName(jar, project + "-.*-\\Q" + version + "\\E\\.jar"))
          .sorted()
          .toList();
    }
  }

  /** Returns {@code jars}, and then the class path without the jars that match {@code pattern}. */
  static List<Path> replaceJars(String classPathFile, String pattern, List<Path> jars)
      throws IOException {
    List<Path> libraries = new ArrayList<>(jars);
    readClassPath(classPathFile).stream()
        .filter(jar -> !hasName(jar, pattern))
        .forEach(libraries::add);
    return libraries;
  }

  static boolean hasName(Path jar, String pattern) {
    return jar.getFileName().toString().matches(pattern);
  }
}
