package io.hivebase.handler.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestSandbox;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a new connection, so each but the first runs after another's jar was closed. */
class InsertIT {
  private static final RawTables RAW = new RawTables(TestSandbox.shared().hbase());
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();
  private static String database;
  private HandlerSession hive;

  @BeforeAll
  static void createTables() throws SQLException {
    try (HandlerSession first = HandlerSession.inNewDatabase()) {
      database = first.database();
      first.run(
          "CREATE TABLE t (k string, a string, b int) OURS(:key,f:a,g:b)",
          "CREATE TABLE u (k string, a string, b int) OURS(:key,f:a,g:b)"
              + " TBLPROPERTIES ('hivebase.write'='puts')",
          "CREATE VIEW numbers AS SELECT posexplode(split(space(29999), ' ')) AS (n, blank)");
    }
  }

  @AfterAll
  static void stopThreads() {
    THREADS.shutdownNow();
  }

  @BeforeEach
  void connect() throws SQLException {
    hive = HandlerSession.in(database);
  }

  @AfterEach
  void close() throws SQLException {
    hive.close();
  }

  private List<String> cells(String table) throws Exception {
    return RAW.cells(hive.hbaseName(table));
  }

  private static List<File> staging() {
    List<File> found = new ArrayList<>();
    collect(TestSandbox.shared().folder().resolve("tmp").toFile(), found);
    return found;
  }

  private static void collect(File folder, List<File> found) {
    File[] children = folder.listFiles(File::isDirectory);
    for (File child : children == null ? new File[0] : children) {
      if (child.getName().equals("hivebase-rows")) {
        found.add(child);
      }
      collect(child, found);
    }
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    for (int i = 0; i < 3000 && !condition.getAsBoolean(); i++) {
      Thread.sleep(20);
    }
    assertThat(condition.getAsBoolean()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void insertSetsWhatItNamesAndOverwriteReplaces(String engine) throws Exception {
    hive.run(
        "SET hive.execution.engine=" + engine,
        "INSERT OVERWRITE TABLE t VALUES ('cleared', 'x', 1), ('kept', 'x', 2),"
            + " ('nulls', NULL, NULL), ('twice', 'x', 3), ('twice', 'x', 3)");
    RAW.put(hive.hbaseName("t"), "kept f:unmapped=1");
    hive.run(
        "INSERT INTO t VALUES ('cleared', NULL, 9)",
        "INSERT INTO " + database + ".`T` (`B`, k) VALUES (NULL, 'kept')",
        "EXPLAIN ANALYZE INSERT OVERWRITE TABLE t SELECT 'explained', 'x', 0");
    assertThat(hive.query("SELECT * FROM t"))
        .containsExactly("cleared\tNULL\t9", "kept\tx\tNULL", "nulls\tNULL\tNULL", "twice\tx\t3");

    hive.run(
        "INSERT OVERWRITE TABLE t SELECT k, 'new', b + 1 FROM t WHERE b = 9"
            + " UNION ALL SELECT upper(k), a, b FROM t WHERE b = 3");
    assertThat(cells("t"))
        .containsExactly(
            "TWICE f:a=x", "TWICE g:b=3", "cleared f:a=new", "cleared g:b=10", "kept f:unmapped=1");
    hive.run("INSERT OVERWRITE TABLE t SELECT * FROM t WHERE b < 0");
    assertThat(cells("t")).containsExactly("kept f:unmapped=1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void oneStatementWritesSeveralTablesOrCreatesOne(String engine) throws Exception {
    hive.run(
        "SET hive.execution.engine=" + engine,
        "FROM numbers INSERT OVERWRITE TABLE u SELECT n, '%s', n WHERE n = 1".formatted(engine)
            + " INSERT INTO t (k, b) SELECT 'count', count(*)",
        "CREATE TABLE made_%s OURS AS SELECT k, a AS engine, b + 1 AS n FROM u".formatted(engine));
    assertThat(hive.query("SELECT b FROM t WHERE k = 'count'")).containsExactly("30000");
    assertThat(cells("made_" + engine)).containsExactly("1 d:engine=" + engine, "1 d:n=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void aFailedStatementLeavesTheTableAndNoStaging(String engine) throws Exception {
    hive.run("INSERT INTO u VALUES ('old', 'x', 1)", "SET hive.execution.engine=" + engine);
    List<String> before = cells("u");
    assertThatThrownBy(() ->
            hive.run("INSERT OVERWRITE TABLE u SELECT if(n < 29999, n, NULL), 'x', n FROM numbers"))
        .hasMessageContaining("the row key is empty or NULL");
    assertThatThrownBy(() -> hive.run("INSERT INTO u VALUES ('d', 'x', NULL), ('d', NULL, 2)"))
        .hasMessageContaining("hivebase.on.duplicate");
    assertThat(cells("u")).isEqualTo(before);
    await(() -> staging().isEmpty());
  }

  /** With one attempt for a task, it is Hive that runs the whole query again. */
  @ParameterizedTest
  @ValueSource(ints = {2, 1})
  void aTaskThatFailsOnceAddsOnlyTheRowsOfItsSecondRun(int attempts) throws Exception {
    // Tasks are threads of the sandbox. The first run fails at its last row, and leaves a mark.
    String mark = "'" + database + ".failed." + attempts + "'";
    hive.run(
        "SET tez.am.task.max.failed.attempts=" + attempts,
        "SET hive.query.reexecution.enabled=" + (attempts == 1),
        "SET reexec.overlay.hive.auto.convert.join=false",
        "INSERT OVERWRITE TABLE u SELECT n, reflect('java.lang.System', 'getProperty', %s, 'first'),"
                .formatted(mark)
            + " n FROM numbers WHERE n < 99 OR if(n = 99, assert_true("
            + "reflect('java.lang.System', 'setProperty', %s, 'second') <=> 'second') IS NULL, false)"
                .formatted(mark));
    assertThat(cells("u")).hasSize(200).filteredOn(cell -> cell.endsWith("=second")).hasSize(100);
  }

  @Test
  void aColumnListMayLeaveOutNestedColumns() throws Exception {
    hive.run(
        "CREATE TABLE nested (k string, a string, m map<string,int>, l array<int>, s struct<n:int>)"
            + " OURS(:key,f:a,g:,f:l,f:s)",
        "INSERT INTO nested SELECT 'r', 'old', map('q', 1), array(2), named_struct('n', 3)",
        "INSERT INTO nested (k, a) VALUES ('r', 'new')",
        "INSERT INTO nested (k, a) SELECT k, concat(a, 'er') FROM nested");
    assertThat(cells("nested")).containsExactly("r f:a=newer", "r f:l=2", "r f:s=3", "r g:q=1");
  }

  @Test
  void aMapJoinOnMapReduceCommitsOnce() throws Exception {
    hive.run(
        "SET hive.execution.engine=mr",
        "CREATE TEMPORARY TABLE two AS SELECT n FROM numbers WHERE n < 2",
        "INSERT OVERWRITE TABLE u SELECT x.n, 'joined', y.n FROM two x JOIN two y ON x.n = y.n");
    assertThat(cells("u")).containsExactly("0 f:a=joined", "0 g:b=0", "1 f:a=joined", "1 g:b=1");
  }

  @Test
  void aFailedCreateAsSelectLeavesNoTable() throws Exception {
    assertThatThrownBy(() ->
            hive.run("CREATE TABLE never OURS AS SELECT 'same' k, n FROM numbers WHERE n < 2"))
        .hasMessageContaining("same");
    assertThat(RAW.exists(hive.hbaseName("never"))).isFalse();
    assertThat(hive.query("SHOW TABLES 'never'")).isEmpty();
  }

  @Test
  void aCancelledStatementLeavesTheTableAndNoStaging() throws Exception {
    List<String> before = cells("u");
    try (Statement statement = hive.connection().createStatement()) {
      String slow =
          "INSERT OVERWRITE TABLE u SELECT n, reflect('java.lang.Thread', 'sleep',"
              + " if(n = 1, 6000L, 0L)), n FROM numbers WHERE n < 2";
      Future<Boolean> running = THREADS.submit(() -> statement.execute(slow));
      await(() -> !staging().isEmpty());
      statement.cancel();
      assertThatThrownBy(running::get).hasCauseInstanceOf(SQLException.class);
    }
    await(() -> staging().isEmpty());
    assertThat(cells("u")).isEqualTo(before);
  }

  @Test
  void settingsThatSplitAMapReduceWriteAreRefused() throws Exception {
    hive.run("SET hive.execution.engine=mr", "SET hive.optimize.union.remove=true");
    assertThatThrownBy(() -> hive.run("INSERT OVERWRITE TABLE t SELECT * FROM u"))
        .hasMessageContainingAll("hive.optimize.union.remove", "tez");
  }

  @Test
  void twoStatementsWriteOneTableAtOnceAsHFilesWithTheCellsOfPuts() throws Exception {
    String select = " SELECT n, md5(string(n)), if(n % 7 = 0, NULL, n) FROM numbers";
    hive.run("CREATE TABLE big (k string, a string, b int) OURS(:key,f:a,g:b)");
    List<Callable<Void>> halves = new ArrayList<>();
    for (int half = 0; half < 2; half++) {
      String insert = "INSERT INTO big" + select + " WHERE n % 2 = " + half;
      halves.add(() -> {
        try (HandlerSession other = HandlerSession.in(database)) {
          other.run(insert);
        }
        return null;
      });
    }
    for (Future<Void> half : THREADS.invokeAll(halves)) {
      half.get();
    }
    // Rows past the memory are sorted by a job.
    hive.run("SET hivebase.insert.memory=1m");
    for (String engine : List.of("mr", "tez")) {
      hive.run("SET hive.execution.engine=" + engine, "INSERT OVERWRITE TABLE u" + select);
      assertThat(cells("big")).hasSize(60_000 - 4286).isEqualTo(cells("u"));
    }
    assertThat(TestSandbox.shared().folder().resolve("log/sandbox.log"))
        .content(StandardCharsets.ISO_8859_1)
        .contains(
            "Wrote 15000 rows to " + hive.hbaseName("big") + " as HFILES, sorted by LOCAL",
            "Wrote 30000 rows to " + hive.hbaseName("u") + " as PUTS, sorted by MAPREDUCE");
    hive.run("INSERT OVERWRITE TABLE u SELECT * FROM u WHERE k = '1'");
  }

  @Test
  void theSnapshotIsTheWayBackFromAnOverwrite() throws Exception {
    hive.run(
        "SET hive.exec.parallel=true",
        "INSERT INTO t VALUES ('precious', 'x', 1)",
        "INSERT OVERWRITE TABLE t SELECT * FROM t WHERE false");
    assertThat(hive.query("SELECT * FROM t")).isEmpty();
    try (Admin admin = RAW.hbase().getAdmin()) {
      List<SnapshotDescription> snapshots =
          admin.listTableSnapshots(Pattern.compile(hive.hbaseName("t")), Pattern.compile(".*"));
      assertThat(snapshots).hasSize(1);
      admin.cloneSnapshot(snapshots.get(0).getName(), TableName.valueOf(hive.hbaseName("back")));
    }
    hive.run(
        "CREATE EXTERNAL TABLE back (k string, a string, b int) OURS(:key,f:a,g:b)",
        "INSERT OVERWRITE TABLE t SELECT * FROM back");
    assertThat(hive.query("SELECT * FROM t")).contains("precious\tx\t1");
  }

  @Test
  void mapsAreReplacedAndTimestampsAndWinnersAreKept() throws Exception {
    hive.run(
        "CREATE TABLE m (k string, tags map<string,string>, a string, ts bigint)"
            + " OURS(:key,f:tag_.*,f:a,:timestamp) TBLPROPERTIES"
            + " ('hbase.columns.mapping.prefix.hide'='true', 'hivebase.on.duplicate'='last')");
    hive.run(
        "INSERT INTO m SELECT 'r', map('old', '1'), 'x', 100",
        "INSERT INTO m (k, tags) SELECT 'r', map('new', '', 'none', nullif(a, 'x')) FROM m",
        "INSERT INTO m SELECT 's', map('n', string(n)), n, 200 FROM numbers WHERE n < 2");
    assertThat(cells("m")).containsExactly("r f:a=x", "r f:tag_new=", "s f:a=1", "s f:tag_n=1");
    assertThat(hive.query("SELECT ts FROM m WHERE k = 's'")).containsExactly("200");
  }
}
