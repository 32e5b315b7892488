package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import io.hivebase.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options and variables that choose between a cluster and the sandbox. */
final class TargetOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--url",
      paramLabel = "JDBC_URL",
      description = "The cluster's HiveServer2. Default: HIVEBASE_URL.")
  @Nullable String url = variable("HIVEBASE_URL");

  @Option(names = "--user", paramLabel = "NAME", description = "For Hive. Default: your login.")
  String user = System.getProperty("user.name");

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Holds the password for Hive. Default: the value of HIVEBASE_PASSWORD.")
  @Nullable Path passwordFile;

  @Option(
      names = "--jar",
      paramLabel = "PATH",
      description =
          "Where HiveServer2 finds hivebase.jar, or the word preinstalled for no ADD JAR."
              + " Default: HIVEBASE_JAR, or else a copy in your home folder on the cluster.")
  @Nullable String jar = variable("HIVEBASE_JAR");

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Hadoop, HBase or Hive setting.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "-conf", paramLabel = "FILE", description = "A site file with more settings.")
  List<Path> siteFiles = new ArrayList<>();

  /** Says which target it is, and starts the sandbox if that is the one. */
  Target resolve() throws IOException, InterruptedException {
    // It follows ADD JAR, which takes words and knows no quotes.
    if (jar != null && (!jar.matches("[^\\s;'\"`$\\\\\\p{Cntrl}]+") || jar.contains("--"))) {
      throw new ParameterException(
          spec.commandLine(),
          "--jar and HIVEBASE_JAR take a path or URL without spaces, quotes, semicolons, $ or --.");
    }
    Usage.validate(spec, () -> Settings.validateSession(settings));
    Supplier<Target> fixed = Main.of(spec).fixedTarget;
    if (fixed != null) {
      return fixed.get();
    }
    PrintWriter messages = spec.commandLine().getErr();
    List<Path> folders = new ArrayList<>();
    for (String name : new String[] {"HBASE_CONF_DIR", "HADOOP_CONF_DIR"}) {
      String folder = variable(name);
      if (folder != null) {
        folders.add(existing(Paths.get(folder), true, name));
      }
    }
    for (Path file : siteFiles) {
      existing(file, false, "-conf");
    }
    Overrides overrides = new Overrides(siteFiles, settings);
    if (url != null || !folders.isEmpty() || overrides.nameACluster() || !Installation.isWhole()) {
      Target cluster =
          new Target(new HiveServer(url, user, password()), folders, overrides, jar, null);
      messages.println("Using the cluster at " + cluster + ".");
      return cluster;
    }
    return sandbox(messages, overrides, jar, null);
  }

  static Target sandbox(
      PrintWriter messages,
      Overrides overrides,
      @Nullable String jar,
      @Nullable Integer hiveVersion)
      throws IOException, InterruptedException {
    Sandbox sandbox = new Sandbox(messages);
    sandbox.start(0, hiveVersion);
    messages.println("Using the sandbox at " + sandbox.url() + ".");
    List<Path> folders = Collections.singletonList(sandbox.folder().resolve("conf"));
    HiveServer hive = new HiveServer(sandbox.url(), System.getProperty("user.name"), "");
    return new Target(hive, folders, overrides, jar, sandbox.folder());
  }

  private String password() throws IOException {
    if (passwordFile == null) {
      return System.getenv().getOrDefault("HIVEBASE_PASSWORD", "");
    }
    byte[] content = Files.readAllBytes(existing(passwordFile, false, "--password-file"));
    return new String(content, UTF_8).replaceFirst("[\r\n]+$", "");
  }

  private static Path existing(Path path, boolean folder, String namedBy) {
    if (!Files.isReadable(path) || Files.isDirectory(path) != folder) {
      throw new HivebaseException(
          namedBy
              + " names "
              + path
              + ", which cannot be read as a "
              + (folder ? "folder." : "file."));
    }
    return path;
  }

  private static @Nullable String variable(String name) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? null : value;
  }
}
