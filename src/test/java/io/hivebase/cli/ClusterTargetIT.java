package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that are told of a cluster. The shared sandbox plays it; no other may start. */
class ClusterTargetIT {
  private final TestSandbox cluster = TestSandbox.shared();
  private final RawTables raw = new RawTables(cluster.hbase());
  private final String conf = cluster.folder().resolve("conf").toString();
  @TempDir Path folder;

  @Test
  void halfAClusterIsNeverFilledUpWithTheSandbox() {
    Run noHBase = Run.of(command("scan", "t", "--url", cluster.url()));
    assertThat(noHBase.err()).contains("no HBase is named", "HBASE_CONF_DIR");
    ProcessBuilder noHive = command("run", "hql/tables/managed.hql");
    noHive.environment().put("HBASE_CONF_DIR", conf);
    assertThat(Run.of(noHive).err()).contains("no HiveServer2 is named", "--url");
    assertThat(folder.resolve("sandbox")).doesNotExist();
  }

  @Test
  void serversThatDoNotAnswerAreNamed() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      CompletableFuture<Run> scan =
          CompletableFuture.supplyAsync(
              () -> Run.of(command("scan", "t", "-Dhbase.zookeeper.quorum=" + address)));
      Run run = Run.of(command("run", "hql/tables/managed.hql", "--url=jdbc:hive2://" + address));
      assertThat(run.exit()).isEqualTo(1);
      assertThat(run.err())
          .contains("Cannot connect to HiveServer2 at jdbc:hive2://" + address, "no answer");
      assertThat(scan.join().exit()).isEqualTo(1);
      assertThat(scan.join().err()).contains("through ZooKeeper at " + address, "no answer");
    }
  }

  @Test
  void thePasswordReachesTheServerAndNothingElse() throws Exception {
    Path password = Files.writeString(folder.resolve("password"), "open sesame; 1\n");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      CompletableFuture<String> login = CompletableFuture.supplyAsync(() -> readLogin(server));
      String url = "--url=jdbc:hive2://127.0.0.1:" + server.getLocalPort();
      Run run =
          Run.of(
              command(
                  "run",
                  "hql/tables/managed.hql",
                  url,
                  "--user=ann",
                  "--password-file=" + password,
                  "--verbose"));
      assertThat(login.join()).isEqualTo("\0ann\0open sesame; 1");
      assertThat(run.exit()).isEqualTo(1);
      assertThat(run.out() + run.err() + Files.readString(folder.resolve("log")))
          .doesNotContain("sesame");
      assertThat(Run.of(command("beeline", url + "/;password=sesame")).err())
          .contains("--password-file")
          .doesNotContain("sesame");
    }
  }

  @Test
  void theLauncherPutsTheClustersOwnJarsFirst() throws Exception {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    for (String tool : new String[] {"hadoop", "hbase"}) {
      Files.writeString(bin.resolve(tool), "#!/bin/sh\necho /" + tool + "-$1.jar\n")
          .toFile()
          .setExecutable(true);
    }
    Path source =
        Files.writeString(
            folder.resolve("Show.java"),
            "class Show { public static void main(String[] a) { System.out.print(System.getenv(\"CLASSPATH\")); } }");
    ProcessBuilder exec = command("exec", source.toString());
    exec.environment().put("HADOOP_HOME", folder.toString());
    exec.environment().put("HBASE_HOME", folder.toString());
    exec.environment().put("HBASE_CONF_DIR", conf);
    assertThat(Run.of(exec).succeeded().out())
        .startsWith("/hbase-mapredcp.jar:/hadoop-classpath.jar:")
        .endsWith(conf);
  }

  @Test
  void hadoopJarLoadsIntoAHiveTable() throws Exception {
    cluster.hivebase("run", "hql/tables/drop.hql", "--var=table=by_jar").succeeded();
    cluster
        .hivebase("run", "hql/tables/managed.hql", "--var=table=by_jar", "--var=hbase_table=by_jar")
        .succeeded();
    String libraries = Files.readString(Project.path("target/classpath"));
    String people = Project.path("sample-data/people.csv").toString();

    Run.of(hadoopJar(conf + ":" + libraries, people)).succeeded();
    assertThat(raw.cells("by_jar")).hasSize(5).contains("goudan data:age=18");

    Run missing = Run.of(hadoopJar(conf + ":" + libraries.replace("hive-jdbc", "gone"), people));
    assertThat(missing.exit()).isEqualTo(1);
    assertThat(missing.err())
        .contains("org.apache.hive.jdbc.", "is missing", "class path")
        .doesNotContain("\tat ");
  }

  /** RunJar is the class behind {@code hadoop jar}. */
  private ProcessBuilder hadoopJar(String classPath, String file) {
    return new ProcessBuilder(
        Installation.java(),
        "@" + Project.path("conf/java17.options"),
        "@" + Project.path("conf/java24.options"),
        "-cp",
        classPath,
        "org.apache.hadoop.util.RunJar",
        Project.path("target/hivebase.jar").toString(),
        "load",
        file,
        "--table=by_jar",
        "--url=" + cluster.url());
  }

  private ProcessBuilder command(String... arguments) {
    ProcessBuilder builder = new TestSandbox(folder.resolve("sandbox")).command(arguments);
    builder.environment().put("HIVEBASE_LOG", folder.resolve("log").toString());
    return builder;
  }

  /** The second frame of a SASL PLAIN login. Then it hangs up. */
  private static String readLogin(ServerSocket server) {
    try (Socket client = server.accept()) {
      DataInputStream in = new DataInputStream(client.getInputStream());
      byte[] frame = {};
      for (int i = 0; i < 2; i++) {
        in.readByte();
        frame = in.readNBytes(in.readInt());
      }
      return new String(frame, ISO_8859_1);
    } catch (IOException e) {
      return e.toString();
    }
  }
}
