package io.hivebase.load.cluster;

import io.hivebase.sandbox.Java17Classes;
import io.hivebase.testing.Project;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A {@link YarnCluster} with HiveServer2, whose Tez and MapReduce tasks run in containers. */
final class HiveOnYarnCluster {
  private HiveOnYarnCluster() {}

  /** Starts the servers with the Hive under test, and the Hadoop and Tez of its sandbox. */
  static ServerProcess startProcess(Path directory) throws Exception {
    if (TestSandbox.getHiveVersion() == 3) {
      return new ServerProcess(HiveOnYarnCluster.class, directory);
    }
    String libraries = Files.readString(Project.path("target/classpath-hive4-yarn")).strip();
    return new ServerProcess(
        HiveOnYarnCluster.class, directory, Project.path("target/test-classes") + ":" + libraries);
  }

  static void main(String[] arguments) {
    Path directory = Path.of(arguments[0]);
    ServerProcess.serve(directory, () -> startServers(directory));
  }

  private static Configuration startServers(Path directory) throws Exception {
    Configuration settings = YarnCluster.start(directory);
    Path patches = Java17Classes.writeTo(directory.resolve(YarnCluster.PATCH_DIRECTORY));
    writeTezSite(directory, patches, settings.get("mapreduce.map.java.opts"));
    // Hive's defaults. Without doAs it would share the HDFS client that HBase has configured.
    System.setProperty("hive.server2.enable.doAs", "true");
    System.setProperty("hive.rpc.query.plan", "false");
    System.setProperty("hive.tez.container.size", "1024");
    ServerProcess.startHive(directory);
    return settings;
  }

  private static void writeTezSite(Path directory, Path patches, String javaOptions)
      throws IOException {
    Configuration tez = new Configuration(false);
    tez.set("tez.ignore.lib.uris", "true");
    tez.set("tez.use.cluster.hadoop-libs", "true");
    tez.set(
        "tez.cluster.additional.classpath.prefix",
        Stream.concat(
                Stream.of(patches.toString()),
                YarnCluster.getClassPath().filter(jar -> jar.matches(".*/tez-[^/]*")))
            .collect(Collectors.joining(":")));
    tez.set("tez.am.launch.cmd-opts", javaOptions);
    tez.set("tez.task.launch.cmd-opts", javaOptions);
    tez.set("tez.am.tez-ui.webservice.enable", "false");
    tez.set("tez.am.task.max.failed.attempts", "1");
    tez.set("tez.am.container.idle.release-timeout-min.millis", "60000");
    tez.set("tez.am.container.idle.release-timeout-max.millis", "60000");
    tez.set("tez.runtime.io.sort.mb", "32");
    try (OutputStream out = Files.newOutputStream(directory.resolve("conf/tez-site.xml"))) {
      tez.writeXml(out);
    }
  }
}
