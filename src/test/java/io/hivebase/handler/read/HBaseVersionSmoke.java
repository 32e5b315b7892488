package io.hivebase.handler.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.cli.Main;
import io.hivebase.testing.HiveOnHBase;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestHBase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.regionserver.HStore;
import org.apache.hadoop.hbase.util.VersionInfo;
import org.junit.jupiter.api.Test;

/**
 * Each route to and from HBase, with the built jar. Maven does not run this class:
 * .ci/hbase-versions.sh does, on the class path of each supported HBase release.
 */
class HBaseVersionSmoke extends HiveOnHBase {
  private static final String TABLE = "smoke";
  private static final int ROWS_PER_LOAD = 2_000;

  @Test
  void loadsOverwritesAndReads() throws Exception {
    try (Admin admin = TestHBase.connection().getAdmin()) {
      assertVersions(admin);
      shell.execute(
          """
          CREATE TABLE smoke (k STRING, v STRING)
          STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
          WITH SERDEPROPERTIES ('hbase.columns.mapping'=':key,f:v')
          TBLPROPERTIES ('hbase.table.name'='smoke')\
          """);

      loadRows("hfiles", "a");
      assertThat(getStore().getStorefiles()).isNotEmpty().allMatch(file -> file.isBulkLoadResult());
      assertThat(getStore().getMemStoreSize().getDataSize()).isZero();
      loadRows("puts", "b");
      assertThat(getStore().getMemStoreSize().getCellsCount())
          .isGreaterThanOrEqualTo(ROWS_PER_LOAD);
      RawTables raw = new RawTables(TestHBase.connection());
      assertThat(raw.cells(TABLE)).isEqualTo(formatRows("%s f:v=%s", "a", "b"));

      admin.flush(TableName.valueOf(TABLE));
      FlushedRegionsTest.awaitFiles(HBaseVersionSmoke::createRead);
      DirectRead live = createRead();
      assertThat(live.rows()).isEqualTo(formatRows("{k:%s,v:%s}", "a", "b"));
      assertThat(live.counter("ROWS_FROM_FILES")).isEqualTo(2 * ROWS_PER_LOAD);

      shell.execute("INSERT OVERWRITE TABLE smoke SELECT k, v FROM smoke WHERE k LIKE 'b%'");
      assertThat(raw.cells(TABLE)).isEqualTo(formatRows("%s f:v=%s", "b"));

      // The overwrite took this snapshot.
      assertThat(admin.listSnapshots()).hasSize(1);
      shell.execute("SET hive.hbase.snapshot.name=" + admin.listSnapshots().getFirst().getName());
      assertThat(shell.executeQuery("SELECT k, v FROM smoke"))
          .isEqualTo(formatRows("%s\t%s", "a", "b"));
    }
  }

  private static void assertVersions(Admin admin) throws Exception {
    String expectedVersion = System.getProperty("hivebase.expected.hbase.version");
    assertThat(VersionInfo.getVersion()).isEqualTo(expectedVersion);
    assertThat(admin.getClusterMetrics().getHBaseVersion()).isEqualTo(expectedVersion);
    assertThat(Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI()))
        .isEqualTo(Project.path("target/hivebase.jar"));
  }

  /** Runs the command line in a JVM that inherits this one's CLASSPATH. */
  private static void loadRows(String writeMode, String keyPrefix) throws Exception {
    Path input = Project.scratch("smoke").resolve("rows.tsv");
    Files.write(input, formatRows("%s\t%s", keyPrefix));
    String port = TestHBase.configuration().get(HConstants.ZOOKEEPER_CLIENT_PORT);
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "@" + Project.path("conf/java17.options"),
            "@" + Project.path("conf/java24.options"),
            "-XX:TieredStopAtLevel=1",
            Main.class.getName(),
            "load",
            input.toString(),
            "--hbase-table=" + TABLE,
            "--columns=HBASE_ROW_KEY,f:v",
            "--write=" + writeMode,
            "--staging=" + input.getParent().toUri(),
            "-Dhbase.zookeeper.quorum=127.0.0.1:" + port);
    command.environment().keySet().removeIf(name -> name.matches("(HADOOP|HBASE|HIVEBASE)_.*"));
    Run.of(command).succeeded();
  }

  /** Applies {@code format} to the key and the value of each row. */
  private static List<String> formatRows(String format, String... keyPrefixes) {
    return Stream.of(keyPrefixes)
        .flatMap(prefix ->
            IntStream.range(0, ROWS_PER_LOAD)
                .mapToObj(i -> format.formatted(prefix + "%04d".formatted(i), prefix + i * 7)))
        .toList();
  }

  private static DirectRead createRead() throws Exception {
    DirectRead read = new DirectRead(TABLE, "k,v", "string:string", ":key,f:v");
    // By default the servers read a table this small.
    read.job.set("hivebase.read", "files");
    return read;
  }

  private static HStore getStore() {
    var regions = TestHBase.servers().getRegionServer(0).getRegions(TableName.valueOf(TABLE));
    return regions.getFirst().getStores().getFirst();
  }
}
