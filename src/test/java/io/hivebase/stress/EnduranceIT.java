package io.hivebase.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Many connections to one HiveServer2, each with its own ADD JAR, leave nothing behind. {@code
 * -Dhivebase.stress.statements=500} gives the full size.
 */
class EnduranceIT {
  private static final int STATEMENTS = Integer.getInteger("hivebase.stress.statements", 20);
  private static final int PER_CONNECTION = 5;
  private static final int STAGES = STATEMENTS < 100 ? 2 : 5;

  /** What the server holds. Each HBase connection has one ZooKeeper client. */
  private record Level(long threads, long hbaseClients, long files, long heapMb, long jarCopies) {}

  private final TestSandbox sandbox = TestSandbox.shared();

  @Test
  void threadsConnectionsAndHeapLevelOff() throws Exception {
    try (Connection hive = connect()) {
      Sql.execute(
          hive,
          "DROP TABLE IF EXISTS endurance",
          "CREATE TABLE endurance (k string, n int)"
              + " STORED BY 'io.hivebase.handler.HivebaseStorageHandler'"
              + " WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:n')");
    }
    List<Level> levels = new ArrayList<>();
    int connections = STATEMENTS / PER_CONNECTION;
    for (int number = 1; number <= connections; number++) {
      use(number);
      if (number % (connections / STAGES) == 0) {
        levels.add(level());
        System.out.println(
            number * PER_CONNECTION + " statements: " + levels.get(levels.size() - 1));
      }
    }

    // Hive's pools take the first minute to fill.
    Level first = levels.get((STAGES - 1) / 2);
    Level last = levels.get(levels.size() - 1);
    assertThat(last.hbaseClients).isLessThanOrEqualTo(first.hbaseClients);
    // The margins are for the pools of Hive and HBase, whose idle threads keep their last jar.
    assertThat(last.threads).isLessThan(first.threads + 80);
    assertThat(last.files).isLessThan(first.files + 30);
    assertThat(last.heapMb).isLessThan(first.heapMb + 50);
    assertThat(last.jarCopies).isLessThan(first.jarCopies + 20);
  }

  private Connection connect() throws SQLException {
    Connection hive = sandbox.connect();
    Sql.execute(hive, "ADD JAR " + sandbox.jar());
    return hive;
  }

  private void use(int number) throws SQLException {
    try (Connection hive = connect()) {
      Sql.execute(hive, "INSERT INTO endurance VALUES ('k" + number + "', " + number + ")");
      assertThat(Sql.query(hive, "SELECT n FROM endurance WHERE k = 'k" + number + "'"))
          .containsExactly("" + number);
      Sql.execute(hive, "INSERT INTO endurance SELECT 'sum', sum(n) FROM endurance WHERE k < 's'");
      assertThat(Sql.query(hive, "SELECT k FROM endurance LIMIT 1")).containsExactly("k1");
      Sql.execute(
          hive, "CREATE TEMPORARY FUNCTION word_counts AS 'io.hivebase.function.WordCounts'");
      assertThat(Sql.query(hive, "SELECT size(word_counts(k)), max(n) FROM endurance"))
          .containsExactly(number + 1 + "\t" + number * (number + 1) / 2);
    }
  }

  private Level level() throws IOException, InterruptedException {
    // A closed client's threads take a moment to end.
    Thread.sleep(500);
    String heap = jcmd("GC.class_histogram");
    String threads = jcmd("Thread.print");
    try (Stream<Path> files = Files.list(Path.of("/proc/" + sandbox.process().pid() + "/fd"))) {
      return new Level(
          count("(?m)^\"", threads),
          count("(?m)^\"ReadOnlyZKClient-[^\"@]*@\\w+\"", threads),
          files.count(),
          Long.parseLong(heap.strip().replaceFirst("(?s).*\\s", "")) >> 20,
          count("io\\.hivebase\\.handler\\.HivebaseStorageHandler\\b", jcmd("VM.class_hierarchy")));
    }
  }

  private String jcmd(String command) {
    String jcmd = Path.of(System.getProperty("java.home"), "bin/jcmd").toString();
    return Run.of(new ProcessBuilder(jcmd, "" + sandbox.process().pid(), command))
        .succeeded()
        .out();
  }

  private static long count(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().count();
  }
}
