package io.hivebase.load.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The handler and the functions, from ADD JAR, with Hive's tasks in containers of their own. */
@Timeout(300)
class HiveOnYarnIT {
  private static final int ROWS = 20_000;
  private static final Pattern ROWS_FROM_FILES = Pattern.compile("(\\d+) of them in files");

  private static Path folder;
  private static ServerProcess cluster;

  @BeforeAll
  static void start() throws Exception {
    folder = Project.scratch("hive-yarn");
    cluster = HiveOnYarnCluster.startProcess(folder);
  }

  @AfterAll
  static void stop() {
    IOUtils.closeStream(cluster);
  }

  private static Connection connect(String engine) throws Exception {
    Connection hive =
        DriverManager.getConnection(
            Files.readString(folder.resolve("url")), System.getProperty("user.name"), "");
    assertThat(hive.getMetaData().getDatabaseProductVersion())
        .startsWith(TestSandbox.getHiveVersion() + ".");
    Sql.execute(
        hive,
        "ADD JAR " + Project.path("target/hivebase.jar").toUri(),
        "SET hive.execution.engine=" + engine,
        "CREATE TEMPORARY FUNCTION partial_word_counts AS 'io.hivebase.function.PartialWordCounts'",
        "CREATE TABLE on_"
            + engine
            + " (k string, line string, n int)"
            + " STORED BY 'io.hivebase.handler.HivebaseStorageHandler'"
            + " TBLPROPERTIES ('hivebase.splits' = 'k2', 'hivebase.write' = 'hfiles')");
    return hive;
  }

  private static URL jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private static void countWordsInPlace(Connection hive, String table) throws SQLException {
    Sql.execute(
        hive,
        """
        INSERT OVERWRITE TABLE %1$s SELECT word, NULL, sum(n)
        FROM (SELECT partial_word_counts(line) FROM %1$s) parts GROUP BY word\
        """
            .formatted(table));
    assertThat(Sql.query(hive, "SELECT * FROM " + table))
        .containsExactly("all\tNULL\t20000", "w0\tNULL\t10000", "w1\tNULL\t10000");
  }

  /** The lines of all containers' log files whose names start with {@code prefix}. */
  private static List<String> readContainerLogs(String prefix) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path log : YarnCluster.listContainerLogs(folder)) {
      if (log.getFileName().toString().startsWith(prefix)) {
        lines.addAll(Files.readAllLines(log, ISO_8859_1));
      }
    }
    return lines;
  }

  private static int sumLoggedRowsFromFiles() throws IOException {
    return readContainerLogs("syslog_attempt").stream()
        .flatMap(line -> ROWS_FROM_FILES.matcher(line).results())
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .sum();
  }

  @AfterEach
  void assertNoJvmWarnings() throws IOException {
    assertThat(readContainerLogs("stderr"))
        .isNotEmpty()
        // A log record of a library in Hadoop 3.5's web UI, with the same prefix as the JVM's.
        .filteredOn(line -> !line.contains("EclipseLink open source project"))
        .noneMatch(line -> line.startsWith("WARNING:"));
  }

  @Test
  void tezWritesReadsAndRefuses() throws Exception {
    try (Connection hive = connect("tez")) {
      // The session and its containers begin without HBase's jars, which a write does not need.
      // The commit sorts these rows by a MapReduce job of its own.
      Sql.execute(
          hive,
          "SET hivebase.insert.memory=1m",
          """
          INSERT INTO on_tez SELECT concat('k', i), concat('all w', i %% 2), i
          FROM (SELECT posexplode(split(space(%d), ' ')) AS (i, blank)) numbers\
          """
              .formatted(ROWS - 1));
      assertThat(Project.path("target/servers.log"))
          .content()
          .containsPattern("Wrote 20000 rows to on_tez as \\w+, sorted by MAPREDUCE");
      // Hive ships this jar itself from now on, and must not be asked to again.
      Sql.execute(hive, "SET hive.aux.jars.path=" + jarOf(Bytes.class));
      for (String route : new String[] {"servers", "files"}) {
        Sql.execute(hive, "SET hivebase.read=" + route);
        assertThat(Sql.query(hive, "SELECT count(*), sum(n) FROM on_tez WHERE k >= 'k1'"))
            .containsExactly("19999\t199990000");
        assertThat(sumLoggedRowsFromFiles()).isEqualTo(route.equals("files") ? ROWS - 1 : 0);
      }
      assertThatThrownBy(() ->
              Sql.execute(hive, "INSERT INTO on_tez SELECT nullif(k, 'k7'), '', 0 FROM on_tez"))
          .hasMessageContaining("key");
      countWordsInPlace(hive, "on_tez");
      Sql.execute(
          hive,
          """
          CREATE TABLE by_hives_classes (k struct<a:string,b:string>, v string)
          ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY '~'
          STORED BY 'io.hivebase.handler.HivebaseStorageHandler' TBLPROPERTIES
          ('hbase.composite.key.factory' = 'org.apache.hadoop.hive.hbase.DefaultHBaseKeyFactory')\
          """,
          "INSERT INTO by_hives_classes SELECT named_struct('a', k, 'b', 'x'), 'v' FROM on_tez");
      assertThat(Sql.query(hive, "SELECT max(k.a) FROM by_hives_classes")).containsExactly("w1");
    }
  }

  @Test
  void mapReduceWritesAndReads() throws Exception {
    try (Connection hive = connect("mr");
        var hbase = ConnectionFactory.createConnection(cluster.configuration())) {
      new RawTables(hbase)
          .put(
              "on_mr",
              IntStream.range(0, ROWS)
                  .mapToObj(i -> "k%d d:line=all w%d".formatted(i, i % 2))
                  .toArray(String[]::new));
      Sql.execute(hive, "SET hive.exec.parallel=true");
      countWordsInPlace(hive, "on_mr");
      // The commit ran on the statement's thread, the only one that has the doAs user.
      assertThat(Files.readAllLines(Project.path("target/servers.log"), ISO_8859_1))
          .filteredOn(line -> line.contains("Wrote 3 rows to on_mr"))
          .last(STRING)
          .contains("HiveServer2-Background-Pool");
    }
  }
}
