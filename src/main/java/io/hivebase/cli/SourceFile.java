package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Compiles one .java file into a jar, which a MapReduce job can send to its tasks. */
final class SourceFile {
  private final Path jar;
  private final String mainClass;

  SourceFile(Path source) throws IOException {
    Path classes = compile(source);
    List<Path> files;
    try (Stream<Path> all = Files.walk(classes)) {
      files =
          all.filter(Files::isRegularFile).map(classes::relativize).collect(Collectors.toList());
    }
    String name = source.getFileName().toString().replaceFirst("\\.java$", "");
    mainClass =
        files.stream()
            .filter(file -> file.endsWith(name + ".class"))
            .map(file -> file.toString().replaceFirst("\\.class$", "").replace('/', '.'))
            .findFirst()
            .orElseThrow(() -> new HivebaseException(source + " must hold a class " + name + "."));
    jar = classes.resolveSibling(name + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Path file : files) {
        out.putNextEntry(new JarEntry(file.toString()));
        Files.copy(classes.resolve(file), out);
      }
    }
  }

  Path jar() {
    return jar;
  }

  /** The class that has the file's name. */
  String mainClass() {
    return mainClass;
  }

  private static Path compile(Path source) throws IOException {
    if (!Files.isReadable(source)) {
      throw new HivebaseException("Cannot read " + source + ".");
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new HivebaseException("Running a .java file needs a JDK. Set JAVA_HOME to one.");
    }
    Path classes = Files.createDirectory(TemporaryFiles.create("classes"));
    String[] arguments = {
      "-proc:none", "-d", classes.toString(), source.toAbsolutePath().toString()
    };
    if (compiler.run(null, null, null, arguments) != 0) {
      throw new HivebaseException(source + " does not compile.");
    }
    return classes;
  }
}
