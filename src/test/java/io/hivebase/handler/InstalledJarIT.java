package io.hivebase.handler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.Project;
import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.sql.Connection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A HiveServer2 that has hivebase.jar on its class path, and lacks the stock handler's jar. */
class InstalledJarIT {
  private static final String STORED_BY =
      " STORED BY 'io.hivebase.handler.HivebaseStorageHandler' ";
  private static TestSandbox sandbox;

  @BeforeAll
  static void startSandbox() throws Exception {
    sandbox = new TestSandbox(Project.scratch("installed"));
    String classPath =
        String.join(
            ":",
            sandbox.folder().resolve("conf").toString(),
            TestSandbox.getLibraries().replace("hive-hbase-handler", "absent"),
            sandbox.jar());
    ProcessBuilder start =
        sandbox.command("sandbox", "start", "--hive=" + TestSandbox.getHiveVersion());
    start.environment().put("HIVEBASE_SANDBOX_OPTS", "-cp " + classPath);
    Run.of(start).succeeded();
  }

  @AfterAll
  static void stopSandbox() {
    sandbox.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void theHandlerAndTheFunctionsWork(String engine) throws Exception {
    try (Connection hive = sandbox.connect()) {
      Sql.execute(
          hive,
          "SET hive.execution.engine=" + engine,
          "SET hive.explain.user=false",
          "CREATE TEMPORARY FUNCTION counts AS 'io.hivebase.function.PartialWordCounts'",
          "CREATE TEMPORARY FUNCTION top_words AS 'io.hivebase.function.TopWords'",
          "CREATE TEMPORARY FUNCTION words AS 'io.hivebase.function.Words'",
          "CREATE TABLE t (k int, body string, price decimal(5,2), d date)" + STORED_BY,
          "INSERT INTO t VALUES (9, 'replaced', 0, NULL)",
          "INSERT OVERWRITE TABLE t VALUES (1, 'a b', 1.25, '2026-01-02'), (2, 'b', 2.5, NULL)");
      String aggregate = "SELECT sum(k), max(body), sum(price), max(d) FROM t";
      assertThat(Sql.query(hive, aggregate)).containsExactly("3\tb\t3.75\t2026-01-02");
      // The first entry is the map task's.
      assertThat(Sql.query(hive, "EXPLAIN VECTORIZATION " + aggregate))
          .map(String::strip)
          .filteredOn(line -> line.startsWith("vectorized: "))
          .startsWith("vectorized: true");
      assertThat(
              Sql.query(
                  hive, "SELECT word, sum(n) FROM (SELECT counts(body) FROM t) c GROUP BY word"))
          .containsExactlyInAnyOrder("a\t1", "b\t2");
      assertThat(Sql.query(hive, "SELECT top_words(body, 1), sum(size(words(body))) FROM t"))
          .containsExactly("[{\"word\":\"b\",\"n\":2}]\t3");
      Sql.execute(hive, "DROP TABLE t");
    }
  }

  @Test
  void aColumnThatOnlyTheStockClassesReadNamesTheMissingJar() throws Exception {
    try (Connection hive = sandbox.connect()) {
      assertThatThrownBy(() ->
              Sql.execute(
                  hive,
                  "CREATE TABLE unions (k string, u uniontype<int,string>)" + STORED_BY,
                  "SELECT * FROM unions"))
          .hasMessageContainingAll("column u", "hive-hbase-handler.jar");
      Sql.execute(hive, "DROP TABLE IF EXISTS unions");
    }
  }
}
