package io.hivebase.load.cluster;

import io.hivebase.sandbox.EmbeddedHBase;
import io.hivebase.testing.Project;
import io.hivebase.testing.SandboxSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/** HDFS, YARN, and HBase on that HDFS. Containers have Hadoop's jars, but not HBase's or ours. */
final class YarnCluster {
  /** Classes in this subdirectory precede all others on a container's class path. */
  static final String PATCH_DIRECTORY = "patches";

  private YarnCluster() {}

  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    ServerProcess.serve(folder, () -> start(folder));
  }

  /** The log files of all containers so far. */
  static List<Path> listContainerLogs(Path directory) throws IOException {
    List<Path> logs = new ArrayList<>();
    // The node manager's other directories change during a walk.
    try (Stream<Path> roots =
        Files.find(
            directory.resolve("yarn"), 2, (path, _) -> path.toString().contains("-logDir-"))) {
      for (Path root : roots.toList()) {
        try (Stream<Path> files = Files.find(root, 3, (_, file) -> file.isRegularFile())) {
          files.forEach(logs::add);
        }
      }
    }
    return logs;
  }

  static Configuration start(Path folder) throws Exception {
    System.setProperty("test.build.data", folder.toString());
    Configuration conf = SandboxSettings.in(folder);
    conf.unset("hivebase.staging.dir");
    conf.set("mapreduce.framework.name", "yarn");
    conf.set("yarn.nodemanager.disk-health-checker.enable", "false");
    conf.set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100");
    // Room for a commit's job beside the Tez session.
    conf.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
    conf.set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "5120");
    conf.set("hadoop.proxyuser." + System.getProperty("user.name") + ".hosts", "*");
    conf.set("hadoop.proxyuser." + System.getProperty("user.name") + ".users", "*");
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("dfs").toFile()).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    conf.set("hbase.rootdir", hdfs.getURI() + "/hbase");
    conf.set("yarn.app.mapreduce.am.staging-dir", "/jobs");

    MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", 1);
    yarn.init(conf);
    yarn.start();
    Configuration settings = new Configuration(yarn.getConfig());
    EmbeddedHBase hbase = new EmbeddedHBase(settings, folder);

    // Or the containers would get the client's whole class path.
    settings.setBoolean("yarn.is.minicluster", false);
    String patches = folder.resolve(PATCH_DIRECTORY).toString();
    String hadoop = hadoopJars(folder) + "/*";
    settings.setStrings("mapreduce.application.classpath", patches, hadoop);
    settings.set("yarn.application.classpath", hadoop);
    Path options =
        Files.writeString(
            folder.resolve("java.options"),
            Files.readString(Project.path("conf/java17.options"))
                + Files.readString(Project.path("conf/java24.options")));
    String java =
        "@"
            + options
            + " --patch-module=java.base="
            + folder.resolve("loopback")
            + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx400m";
    settings.set("yarn.app.mapreduce.am.command-opts", java);
    settings.set("mapreduce.map.java.opts", java);
    settings.set("mapreduce.reduce.java.opts", java);
    settings.set("yarn.app.mapreduce.am.resource.mb", "1024");
    settings.set("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "100");
    settings.set("mapreduce.job.reduce.slowstart.completedmaps", "1");
    ServerProcess.writeSites(folder, settings);
    hbase.start();
    return settings;
  }

  static Stream<String> getClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(":"));
  }

  private static Path hadoopJars(Path folder) throws IOException {
    Path lib = Files.createDirectory(folder.resolve("lib"));
    for (String entry : getClassPath().toList()) {
      Path jar = Path.of(entry);
      String name = jar.getFileName().toString();
      if (name.startsWith("hive-exec")) {
        writeExtras(jar, lib.resolve("extras.jar"));
      } else if (name.endsWith(".jar")
          && !name.matches("(hbase|hive|tez|opentelemetry|metrics|picocli|deephaven|icu4j).*")
          && !Files.exists(lib.resolve(name))) {
        Files.createSymbolicLink(lib.resolve(name), jar);
      }
    }
    return lib;
  }

  /** Hadoop's web pages need Guava, which this build has only inside hive-exec. */
  private static void writeExtras(Path hiveExec, Path target) throws IOException {
    try (JarFile in = new JarFile(hiveExec.toFile());
        JarOutputStream out = new JarOutputStream(Files.newOutputStream(target))) {
      for (JarEntry entry : Collections.list(in.entries())) {
        if (entry.getName().startsWith("com/google/common/")) {
          out.putNextEntry(new JarEntry(entry.getName()));
          in.getInputStream(entry).transferTo(out);
        }
      }
      String codec = FailingCodec.class.getName().replace('.', '/') + ".class";
      try (InputStream bytes = ClassLoader.getSystemResourceAsStream(codec)) {
        out.putNextEntry(new JarEntry(codec));
        bytes.transferTo(out);
      }
    }
  }
}
