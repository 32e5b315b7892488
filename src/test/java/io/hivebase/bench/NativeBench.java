package io.hivebase.bench;

import io.hivebase.testing.Sql;
import java.sql.Connection;
import java.util.List;

/**
 * Hive's own text tables, with no hivebase: how much of a difference between two Hive versions is
 * Hive's. Each case has the name of the scan or insert case that it mirrors.
 */
final class NativeBench implements Benchmark {
  private Bench bench;

  @Override
  public void run(Bench given) throws Exception {
    bench = given;
    int rowCount = bench.size(4_000_000, 100_000);
    try (Connection hive = bench.sandbox().connect()) {
      Sql.execute(hive, "SET hive.compute.query.using.stats=false");
      createTable(hive, "native_small", 10);
      createTable(hive, "native_large", rowCount);
      timeQuery(hive, "single-key", 21, "SELECT k FROM native_small WHERE k = 7", "7");
      timeQuery(hive, "ten-rows-count", 9, "SELECT count(*) FROM native_small", "10");
      timeQuery(hive, "count", 3, "SELECT count(*) FROM native_large", "" + rowCount);
      timeQuery(
          hive,
          "group-by",
          3,
          "SELECT count(*) FROM native_large GROUP BY c HAVING c = 0",
          "" + rowCount / 10);
      if (bench.wants("1-row")) {
        int runCount = bench.size(11, 1);
        String insert = "INSERT INTO native_small SELECT * FROM native_small WHERE k = 0 LIMIT 1";
        bench.report(
            "1-row",
            Bench.medianSeconds(
                runCount, () -> bench.sandbox().hivebase("beeline", "-e", insert).succeeded()));
        Bench.requireSame(
            "1-row",
            Sql.query(hive, "SELECT count(*) FROM native_small"),
            List.of("" + (10 + runCount)));
      }
    }
  }

  private static void createTable(Connection hive, String name, int rowCount) throws Exception {
    Sql.execute(
        hive,
        "DROP TABLE IF EXISTS " + name,
        """
        CREATE TABLE %s STORED AS TEXTFILE AS SELECT k, k %% 10 AS c, md5(string(k)) AS note
        FROM (SELECT posexplode(split(space(%d), ' ')) AS (k, unused)) numbers
        """
            .formatted(name, rowCount - 1));
  }

  /** The median of the runs, after as many that warm up. */
  private void timeQuery(Connection hive, String name, int runCount, String query, String expected)
      throws Exception {
    if (bench.wants(name)) {
      Bench.Work work = () -> Bench.requireSame(name, Sql.query(hive, query), List.of(expected));
      Bench.medianSeconds(bench.size(runCount, 1), work);
      bench.report(name, Bench.medianSeconds(bench.size(runCount, 1), work));
    }
  }
}
