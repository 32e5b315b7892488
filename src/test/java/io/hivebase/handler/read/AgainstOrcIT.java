package io.hivebase.handler.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.function.Executable;

/**
 * Generated queries must give the same rows over generated HBase tables as over ORC tables with the
 * same content. For a longer search, pass -Dseed=N and -Drounds=N.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AgainstOrcIT {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int ROUNDS = Integer.getInteger("rounds", 1);
  private static final int KINDS = KeyKind.ALL.size();
  private static final String TABLE = "against_orc_" + System.currentTimeMillis();

  private static HandlerSession hive;
  private static GeneratedTable table;

  @BeforeAll
  static void createTables() throws Exception {
    table = new GeneratedTable(TestSandbox.shared().hbase(), TABLE, new Random(SEED));
    Path folder = Project.scratch("against-orc");
    Files.write(folder.resolve("rows"), table.lines());
    hive = new HandlerSession(TABLE);
    hive.execute(
        "SET hive.stats.autogather=false",
        // Hive 4 otherwise rejects the generated comparisons of a BIGINT with text.
        "SET hive.strict.checks.type.safety=false",
        "CREATE EXTERNAL TABLE source (kind int, k string, %s) LOCATION '%s'"
            .formatted(GeneratedTable.COLUMNS, folder.toUri()));
    StringBuilder insert = new StringBuilder("FROM source");
    for (int i = 0; i < KINDS; i++) {
      KeyKind kind = KeyKind.ALL.get(i);
      String columns = "k " + kind.type() + ", " + GeneratedTable.COLUMNS;
      hive.execute("CREATE TABLE o" + i + " (" + columns + ") STORED AS ORC");
      hive.map(
          "h" + i,
          columns,
          TABLE,
          GeneratedTable.mapping(i),
          "'collection.delim'='~'",
          "'hbase.columns.mapping.prefix.hide'='true'");
      insert.append(
          " INSERT INTO o%d SELECT %s, s, n, b, m, ts WHERE kind = %d"
              .formatted(i, kind.fromText(), i));
    }
    hive.execute("SET hive.vectorized.execution.enabled=false", insert.toString());
    // With more rows, Hive 4 estimates filters, and fails on an integer BETWEEN two decimals.
    for (int i = 0; i < KINDS; i++) {
      hive.execute("ALTER TABLE o" + i + " UPDATE STATISTICS SET ('numRows'='1')");
    }
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  @Test
  @Order(1)
  void withoutTasks() throws SQLException {
    compare(1, "tez", 7 * KINDS, GeneratedQueries::simple);
  }

  @Test
  @Order(2)
  void onTez() throws SQLException {
    compare(2, "tez", 12, GeneratedQueries::complex);
  }

  @Test
  @Order(3)
  void onMapReduce() throws SQLException {
    compare(3, "mr", 7, GeneratedQueries::complex);
  }

  /** After those that need unflushed cells. */
  @Test
  @Order(4)
  void fromTheFilesOfTheLiveTable() throws Throwable {
    try (Admin admin = TestSandbox.shared().hbase().getAdmin()) {
      admin.flush(TableName.valueOf(TABLE));
    }
    hive.execute("SET hivebase.read=files");
    assertReadsFiles(() -> compare(7, "tez", KINDS, GeneratedQueries::simple));
    assertReadsFiles(() -> compare(8, "tez", 2, GeneratedQueries::complex));
    assertReadsFiles(() -> compare(9, "mr", 3, GeneratedQueries::complex));
  }

  @Test
  @Order(5)
  void fromASnapshot() throws Exception {
    try (Admin admin = TestSandbox.shared().hbase().getAdmin()) {
      admin.snapshot(TABLE, TableName.valueOf(TABLE));
      admin.disableTable(TableName.valueOf(TABLE));
    }
    hive.execute("SET hive.hbase.snapshot.name=" + TABLE);
    compare(4, "tez", 2 * KINDS, GeneratedQueries::simple);
    compare(5, "tez", 2, GeneratedQueries::complex);
    compare(6, "mr", 2, GeneratedQueries::complex);
  }

  /** A query without tasks has no counters, but every reader logs its ROWS_FROM_FILES. */
  private static void assertReadsFiles(Executable queries) throws Throwable {
    Path log = TestSandbox.shared().folder().resolve("log/sandbox.log");
    long before = sumRowsFromFiles(log);
    queries.execute();
    assertThat(sumRowsFromFiles(log)).as("rows from files").isGreaterThan(before);
  }

  private static long sumRowsFromFiles(Path log) throws IOException {
    return Pattern.compile("(\\d+) of them in files")
        .matcher(Files.readString(log, ISO_8859_1))
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .sum();
  }

  private static void compare(
      int stream, String engine, int count, Function<GeneratedQueries, String> generator)
      throws SQLException {
    Random random = new Random(SEED * 31 + stream);
    hive.execute("SET hive.execution.engine=" + engine);
    List<String> differences = new ArrayList<>();
    int rows = 0;
    int first = random.nextInt(KINDS);
    for (int i = 0; i < count * ROUNDS; i++) {
      int kind = (first + i) % KINDS;
      String[] settings = {
        "SET hive.cbo.enable=" + random.nextBoolean(),
        "SET hive.vectorized.execution.enabled=" + random.nextBoolean(),
        "SET hive.auto.convert.join=" + random.nextBoolean(),
        "SET hive.optimize.index.filter=" + (random.nextInt(4) == 0)
      };
      hive.execute(settings);
      String query =
          generator
              .apply(new GeneratedQueries(KeyKind.ALL.get(kind), table.keys(kind), random))
              .replace("$orc", "o" + kind);
      List<String> actual = hive.rows(query.replace("$t", "h" + kind));
      // ORC's own pushdown has faults, and so have some vectorised expressions.
      hive.execute(
          "SET hive.optimize.index.filter=false", "SET hive.vectorized.execution.enabled=false");
      List<String> expected = hive.rows(query.replace("$t", "o" + kind));
      rows += expected.size();
      if (!actual.equals(expected)) {
        differences.add(
            "%s %s: %s%n%s%n  ours %s%n  ORC  %s%n"
                .formatted(
                    KeyKind.ALL.get(kind).type(),
                    KeyKind.ALL.get(kind).entry(),
                    query,
                    List.of(settings),
                    actual,
                    expected));
      }
    }
    assertThat(differences).as("seed " + SEED).isEmpty();
    assertThat(rows).isPositive();
  }
}
