package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SandboxIT {
  private final TestSandbox shared = TestSandbox.shared();
  @TempDir Path folder;

  @Test
  void aSecondSandboxKeepsItsDataAcrossAKillAndAStop() throws Exception {
    try (TestSandbox sandbox = new TestSandbox(Project.scratch("second"))) {
      Run started =
          Run.of(
              sandbox
                  .command("sandbox", "start", "--hive", "" + TestSandbox.getHiveVersion())
                  .directory(folder.toFile()));
      assertThat(started.succeeded().lines())
          .containsExactly(sandbox.url())
          .doesNotContain(shared.url());
      sandbox.hivebase("run", "hql/tables/stock.hql").succeeded();
      insert(sandbox, "'killed', 1, 1");
      sandbox.process().destroyForcibly();
      sandbox.process().onExit().join();
      assertThat(sandbox.hivebase("sandbox", "status").exit()).isEqualTo(1);

      if (TestSandbox.getHiveVersion() == 3) {
        // As in a directory from before the version was recorded.
        Files.delete(sandbox.folder().resolve("hive-version"));
      }
      assertThat(sandbox.hivebase("sandbox", "start").succeeded().err())
          .contains("with Hive " + TestSandbox.getHiveVersion());
      insert(sandbox, "'stopped', 2, 2");
      ProcessHandle process = sandbox.process();
      sandbox.hivebase("sandbox", "stop").succeeded();
      process.onExit().join();

      // This time as on a cluster that has the jar preinstalled and forbids ADD JAR.
      ProcessBuilder locked = sandbox.command("sandbox", "start");
      String options =
          "-Dhive.security.command.whitelist=set -Dhive.aux.jars.path=file://" + shared.jar();
      locked.environment().put("HIVEBASE_SANDBOX_OPTS", options);
      Run.of(locked).succeeded();
      try (Connection hive = sandbox.connect()) {
        assertThat(Sql.query(hive, "SELECT * FROM stock_managed"))
            .containsExactly("killed\t1\t1", "stopped\t2\t2");
      }
      scriptsRunWithoutAddJar(sandbox);
      assertThat(folder).isEmptyDirectory();
    }
  }

  private static void scriptsRunWithoutAddJar(TestSandbox sandbox) {
    String script = "hql/jobs/count-file-words.hql";
    String input = "--var=input=" + Project.path("sample-data/words");
    assertThat(sandbox.hivebase("run", script, input).err()).contains("Insufficient privileges");
    sandbox.hivebase("run", script, input, "--jar", "preinstalled").succeeded();
    assertThat(sandbox.hivebase("scan", "ns:test").lines())
        .hasSize(4)
        .contains("hive\tdata:count\t4");
  }

  @Test
  void fourBeelinesAtOnceGetRightAnswers() throws Exception {
    try (Connection hive = shared.connect()) {
      Sql.execute(
          hive,
          "DROP TABLE IF EXISTS at_once",
          "CREATE TABLE at_once AS SELECT n FROM (SELECT posexplode(split(space(11999), ' ')) AS (n, s)) t");
    }
    List<CompletableFuture<Run>> runs = new ArrayList<>();
    for (int groups = 1; groups <= 4; groups++) {
      String query =
          "SELECT count(*) FROM at_once a JOIN at_once b ON a.n = b.n GROUP BY a.n %% %d;"
              .formatted(groups);
      String script =
          query.repeat(2)
              + "SET hive.execution.engine=mr; SET hive.auto.convert.join=false;"
              + query;
      runs.add(
          CompletableFuture.supplyAsync(
              () ->
                  shared.hivebase(
                      "beeline", "--outputformat=tsv2", "--showHeader=false", "-e", script),
              task -> new Thread(task).start()));
    }
    for (int groups = 1; groups <= 4; groups++) {
      assertThat(runs.get(groups - 1).join().succeeded().lines())
          .hasSize(3 * groups)
          .containsOnly(Integer.toString(12000 / groups));
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void listensOnLoopbackOnlyAndIsPrivate() throws Exception {
    try (Connection hive = shared.connect()) {
      // While a Tez session is open.
      Sql.query(hive, "SELECT count(*) FROM (SELECT explode(array(1, 2))) t");
      assertThat(listeningAddresses(shared.process().pid())).hasSize(4).containsOnly("0100007F");
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(shared.folder())))
        .isEqualTo("rwx------");
  }

  @Test
  void regionsSplitAndMerge() throws Exception {
    TableName table = TableName.valueOf("split_and_merged");
    new RawTables(shared.hbase()).create(table.getNameAsString(), "f");
    try (Admin admin = shared.hbase().getAdmin()) {
      byte[] region = admin.getRegions(table).getFirst().getRegionName();
      admin.splitRegionAsync(region, new byte[] {'m'}).get(1, TimeUnit.MINUTES);
      byte[][] daughters =
          admin.getRegions(table).stream().map(RegionInfo::getRegionName).toArray(byte[][]::new);
      assertThat(daughters).hasNumberOfRows(2);
      admin.mergeRegionsAsync(daughters, false).get(1, TimeUnit.MINUTES);
      assertThat(admin.getRegions(table)).hasSize(1);
    }
  }

  @Test
  void aSecondStartSaysSo() {
    Run again = shared.hivebase("sandbox", "start").succeeded();
    assertThat(again.err().lines()).singleElement().asString().contains("already running");
    assertThat(again.lines()).containsExactly(shared.url());
  }

  @Test
  void theServerHasTheRequestedHiveAndTheOtherIsRejected() throws Exception {
    int version = TestSandbox.getHiveVersion();
    try (Connection hive = shared.connect()) {
      assertThat(Sql.query(hive, "SELECT version()").getFirst())
          .startsWith(version == 3 ? "3.1.3 " : "4.2.1 ");
    }
    Run other = shared.hivebase("sandbox", "start", "--hive", version == 3 ? "4" : "3");
    assertThat(other.exit()).isEqualTo(1);
    assertThat(other.err()).contains("has Hive " + version, "set HIVEBASE_SANDBOX to a new");
    assertThat(shared.hivebase("sandbox", "status").succeeded().out()).contains("Hive " + version);
    assertThat(shared.hivebase("sandbox", "start", "--hive", "2").exit()).isEqualTo(2);
  }

  @Test
  void aTakenPortIsOneLine() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());
      Run run = new TestSandbox(folder).hivebase("sandbox", "start", "--port", port);
      assertThat(run.exit()).isEqualTo(1);
      assertThat(run.err().lines())
          .singleElement()
          .asString()
          .startsWith("Port " + port + " is taken");
    }
  }

  @Test
  void anUnsupportedJavaIsOneLine() throws Exception {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk full version \"1.7.0_80\"' >&2\n");
    java.toFile().setExecutable(true);
    ProcessBuilder start = shared.command("sandbox", "start");
    start.environment().put("JAVA_HOME", folder.toString());
    Run run = Run.of(start);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .contains("Java 8 or later", "JAVA_HOME");
  }

  @Test
  void aFolderWithOtherFilesIsLeftAlone() throws Exception {
    Path mine =
        Files.writeString(Files.createDirectory(folder.resolve("conf")).resolve("mine"), "kept");
    assertThat(new TestSandbox(folder).hivebase("sandbox", "start").err())
        .contains("holds other files");
    assertThat(mine).hasContent("kept");
  }

  private static void insert(TestSandbox sandbox, String values) throws Exception {
    try (Connection hive = sandbox.connect()) {
      Sql.execute(hive, "INSERT INTO stock_managed VALUES (" + values + ")");
    }
  }

  /** Of the process's listening TCP sockets and its UDP sockets, as the kernel spells them. */
  private static List<String> listeningAddresses(long pid) throws IOException {
    List<String> sockets = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + pid + "/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          sockets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (IOException closedMeanwhile) {
          continue;
        }
      }
    }
    List<String> addresses = new ArrayList<>();
    for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
      Path file = Path.of("/proc/net", table);
      for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
        String[] field = line.trim().split("\\s+");
        if (sockets.contains("socket:[" + field[9] + "]")
            && (field[3].equals("0A") || table.startsWith("udp"))) {
          addresses.add(field[1].split(":")[0]);
        }
      }
    }
    return addresses;
  }
}
