package io.hivebase.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.load.Engine;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.Loader;
import io.hivebase.load.Script;
import io.hivebase.load.WriteMode;
import io.hivebase.mapping.TableMapping;
import io.hivebase.testing.Project;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Loads, INSERTs, replaces and queries at once, while regions split, merge, move and compact and a
 * region server crashes. {@code -Dhivebase.stress.rounds} and {@code .rows} make it larger.
 */
class ChurnIT {
  private static final int ROUNDS = Integer.getInteger("hivebase.stress.rounds", 2);
  private static final int ROWS = Integer.getInteger("hivebase.stress.rows", 6000);

  /** Writer w has the rows whose number is w modulo this. */
  private static final int WRITERS = 3;

  private static final String TABLE = "churn_rows";
  private static final String REPLACED = "churn_replaced";

  private interface Step {
    void run(int round) throws Exception;
  }

  private final TestSandbox sandbox = TestSandbox.shared();
  private final java.nio.file.Path staging = Project.scratch("churn");
  private final Random random = new Random(5);
  private final AtomicIntegerArray begun = new AtomicIntegerArray(WRITERS + 1);
  private final AtomicIntegerArray ended = new AtomicIntegerArray(WRITERS + 1);
  private final List<Future<Integer>> workers = new ArrayList<>();
  private final ExecutorService pool = Executors.newCachedThreadPool();
  private volatile boolean over;

  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void everyRowAndEveryAnswerIsRight() throws Exception {
    try (Connection inserts = connect();
        Connection scans = connect();
        Connection sums = connect()) {
      create(inserts);
      List<TableName> tables = List.of(TableName.valueOf(TABLE), TableName.valueOf(REPLACED));
      try (Churn churn = new Churn(sandbox, tables, () -> Rounds.key(random.nextInt(ROWS)))) {
        write(0, round -> load(TABLE, share(0), round, options(round)));
        write(1, this::prepareAndCommit);
        write(2, round -> insert(inserts, "INTO " + TABLE, round, "i % 3 = 2"));
        write(WRITERS, this::replace);
        repeat(round -> scan(scans, round));
        repeat(round -> aggregate(sums, round));
        repeat(round -> churn.step());
        for (int round = 1; round <= ROUNDS; round++) {
          awaitRound(round);
          if (round % 5 == 1) {
            churn.crash();
          }
        }
        over = true;
        List<Integer> steps = new ArrayList<>();
        for (Future<Integer> worker : workers) {
          steps.add(worker.get());
        }
        System.out.println("Steps of each worker: " + steps + "; events: " + churn.done());
        assertThat(churn.done()).containsKeys(Churn.Event.MOVE, Churn.Event.CRASH);
      } finally {
        over = true;
        pool.shutdown();
        pool.awaitTermination(5, TimeUnit.MINUTES);
      }
      compareWithTheInput(scans);
      Sql.execute(scans, "DROP DATABASE churn CASCADE");
    }
  }

  private Connection connect() throws SQLException {
    Connection hive = sandbox.connect();
    Sql.execute(
        hive, "ADD JAR " + sandbox.jar(), "CREATE DATABASE IF NOT EXISTS churn", "USE churn");
    return hive;
  }

  private void create(Connection hive) throws Exception {
    java.nio.file.Path numbers = Project.scratch("numbers");
    Files.write(numbers.resolve("i"), IntStream.range(0, ROWS).mapToObj(i -> "" + i).toList());
    Sql.execute(
        hive,
        "DROP TABLE IF EXISTS numbers",
        "CREATE EXTERNAL TABLE numbers (i int) LOCATION '" + numbers + "'");
    for (String table : List.of(TABLE, REPLACED)) {
      Sql.execute(
          hive,
          "DROP TABLE IF EXISTS " + table,
          ("CREATE TABLE %s (%s) STORED BY 'io.hivebase.handler.HivebaseStorageHandler'"
                  + " WITH SERDEPROPERTIES ('hbase.columns.mapping' = '%s')"
                  + " TBLPROPERTIES ('hbase.table.name' = '%1$s', 'hivebase.splits' = '%s')")
              .formatted(table, Rounds.COLUMNS, Rounds.MAPPING, Rounds.key(ROWS / 2)));
      load(table, IntStream.range(0, ROWS), 0, options(0));
    }
  }

  private void write(int writer, Step step) {
    repeat(round -> {
      begun.set(writer, round);
      step.run(round);
      ended.set(writer, round);
    });
  }

  private void repeat(Step step) {
    workers.add(
        pool.submit(() -> {
          int round = 0;
          while (!over) {
            step.run(++round);
            Thread.sleep(100);
          }
          return round;
        }));
  }

  /** Waits for every writer, and fails as soon as a worker has. */
  private void awaitRound(int round) throws Exception {
    while (IntStream.rangeClosed(0, WRITERS).anyMatch(writer -> ended.get(writer) < round)) {
      for (Future<Integer> worker : workers) {
        if (worker.isDone()) {
          worker.get();
        }
      }
      Thread.sleep(50);
    }
  }

  private static IntStream share(int writer) {
    return IntStream.range(0, ROWS).filter(row -> row % WRITERS == writer);
  }

  private LoadOptions options(int round) {
    return new LoadOptions()
        .staging(new Path(staging.toUri()))
        .threads(2)
        .memory(64 << 20)
        .write(round % 3 == 2 ? WriteMode.PUTS : WriteMode.HFILES)
        .engine(round % 4 == 3 ? Engine.MAPREDUCE : Engine.LOCAL);
  }

  private void load(String table, IntStream rows, int round, LoadOptions options) {
    TableMapping mapping = Rounds.mapping(table);
    new Loader(sandbox.hbase())
        .load(mapping, Script.of(mapping, false, 1000, Rounds.script(rows, round)), options);
  }

  private void prepareAndCommit(int round) throws InterruptedException {
    Path folder = new Path(staging.resolve("prepared").toUri());
    load(TABLE, share(1), round, options(0).prepare(folder));
    Thread.sleep(500);
    new Loader(sandbox.hbase()).commit(folder);
  }

  private static void insert(Connection hive, String target, int round, String rows)
      throws SQLException {
    Sql.execute(hive, "INSERT " + target + " " + Rounds.select(round) + "numbers WHERE " + rows);
  }

  /** Each round has three quarters of the rows. */
  private static IntStream replacing(int round) {
    return IntStream.range(0, ROWS).filter(row -> (row + round) % 4 != 0);
  }

  private void replace(int round) throws SQLException {
    if (round % 2 == 1) {
      load(REPLACED, replacing(round), round, options(round).replace(true));
      return;
    }
    try (Connection hive = connect()) {
      insert(hive, "OVERWRITE TABLE " + REPLACED, round, "(i + " + round + ") % 4 <> 0");
      assertThat(Sql.query(hive, Rounds.SELECT + REPLACED)).isEqualTo(replaced(round));
    }
  }

  private static List<String> replaced(int round) {
    return replacing(round).mapToObj(row -> Rounds.printed(row, round)).toList();
  }

  private int[] now(AtomicIntegerArray rounds) {
    return IntStream.range(0, WRITERS).map(rounds::get).toArray();
  }

  /** Most queries read whichever regions are flushed from their files. */
  private static void chooseRoute(Connection hive, int round) throws SQLException {
    Sql.execute(hive, "SET hivebase.read=" + (round % 4 == 0 ? "servers" : "files"));
  }

  /** Every row comes once, whole, and no older than the last write that had ended. */
  private void scan(Connection hive, int round) throws SQLException {
    chooseRoute(hive, round);
    int from = round % 3 == 0 ? ROWS / 3 : 0;
    String where = from == 0 ? "" : " WHERE k >= '" + Rounds.key(from) + "'";
    int[] least = now(ended);
    List<String> rows = Sql.query(hive, Rounds.SELECT + TABLE + where);
    int[] most = now(begun);

    assertThat(rows.size()).as("rows of scan %d", round).isEqualTo(ROWS - from);
    for (int row = from; row < ROWS; row++) {
      String line = rows.get(row - from);
      int seen = Integer.parseInt(line.split("\t")[1]);
      String key = Rounds.key(row);
      assertThat(line)
          .as(() -> "scan " + round + ", after which HBase has " + stored(key))
          .isEqualTo(Rounds.printed(row, seen));
      assertThat(seen).as(line).isBetween(least[row % WRITERS], most[row % WRITERS]);
    }
  }

  /** All versions and markers of a row. */
  private String stored(String key) {
    byte[] row = Bytes.toBytes(key);
    Scan scan = new Scan().withStartRow(row).withStopRow(row, true).setRaw(true).readAllVersions();
    try (ResultScanner rows = sandbox.hbase().getTable(TableName.valueOf(TABLE)).getScanner(scan)) {
      return String.valueOf(rows.next());
    } catch (IOException e) {
      return e.toString();
    }
  }

  /** The same from tasks, whose splits are planned before the regions change. */
  private void aggregate(Connection hive, int round) throws SQLException {
    chooseRoute(hive, round);
    int[] least = now(ended);
    List<String> groups =
        Sql.query(
            hive,
            "SELECT i % 3, count(*), sum(i), min(round), max(round),"
                + " sum(if((note IS NULL) = ((i + round) % 3 = 0) AND size(extra) = 1, 0, 1))"
                + " FROM (SELECT cast(substr(k, 2) AS int) i, * FROM "
                + TABLE
                + ") t GROUP BY i % 3");
    int[] most = now(begun);

    assertThat(groups).hasSize(WRITERS);
    for (String group : groups) {
      String[] fields = group.split("\t");
      int writer = Integer.parseInt(fields[0]);
      assertThat(List.of(fields[1], fields[2], fields[5]))
          .containsExactly(
              "" + share(writer).count(), "" + share(writer).asLongStream().sum(), "0");
      assertThat(Integer.parseInt(fields[3])).isGreaterThanOrEqualTo(least[writer]);
      assertThat(Integer.parseInt(fields[4])).isLessThanOrEqualTo(most[writer]);
    }
  }

  private void compareWithTheInput(Connection hive) throws SQLException {
    List<String> expected =
        IntStream.range(0, ROWS)
            .mapToObj(row -> Rounds.printed(row, ended.get(row % WRITERS)))
            .toList();
    for (String route : List.of("servers", "files")) {
      Sql.execute(hive, "SET hivebase.read=" + route);
      assertThat(Sql.query(hive, Rounds.SELECT + TABLE)).isEqualTo(expected);
      assertThat(Sql.query(hive, Rounds.SELECT + REPLACED)).isEqualTo(replaced(ended.get(WRITERS)));
    }
    assertThat(staging).isEmptyDirectory();
  }
}
