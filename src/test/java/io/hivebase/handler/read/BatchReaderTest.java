package io.hivebase.handler.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.HiveOnHBase;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Under HiveRunner the handler is on Hive's own class path, as if installed. */
class BatchReaderTest extends HiveOnHBase {
  private record Typed(String type, String entry, IntFunction<String> cell) {}

  private static final List<Typed> COLUMNS =
      List.of(
          new Typed("string", "f:s", n -> "text" + n),
          new Typed("int", "f:i", n -> "" + (n - 50)),
          new Typed("bigint", "f:l", n -> n + "000000000000"),
          new Typed("double", "f:d", n -> n + ".25"),
          new Typed("float", "f:f", n -> n + ".5"),
          new Typed("tinyint", "f:t", n -> "" + n),
          new Typed("boolean", "f:b", n -> "" + (n % 2 == 0)),
          new Typed("decimal(5,1)", "f:n", n -> n + ".1"),
          new Typed("varchar(9)", "f:v", n -> "v" + n),
          new Typed("char(9)", "f:c", n -> "c" + n),
          new Typed("binary", "f:x#b", n -> "x" + n),
          new Typed("date", "f:y", n -> (1950 + n) + "-03-04"),
          new Typed("timestamp", "f:z", n -> (1950 + n) + "-03-04 05:06:07.8"),
          new Typed("array<int>", "f:a", n -> n + "~1".repeat(n % 4)),
          new Typed("map<string,int>", "f:m_.*", n -> "" + n));

  @Test
  void batchesHoldTheSameValuesAsRows() throws Exception {
    Random random = new Random(4);
    List<String> cells = new ArrayList<>();
    for (int row = 0; row < 2_500; row++) {
      for (Typed column : COLUMNS) {
        String name = column.entry.replace("#b", "").replace(".*", "" + row % 3);
        if (column.type.equals("string") || random.nextInt(4) > 0) {
          cells.add(
              "k%d~%d %s=%s".formatted(row % 7, row, name, column.cell.apply(random.nextInt(100))));
        }
      }
    }
    RawTables raw = new RawTables(TestHBase.connection());
    raw.create("installed", "f");
    raw.put("installed", cells.toArray(String[]::new));
    shell.execute(
        ("CREATE EXTERNAL TABLE installed (k struct<a:string,b:int>, %s) STORED BY '%s'"
                + " WITH SERDEPROPERTIES ('hbase.columns.mapping'=':key,%s', 'collection.delim'='~')")
            .formatted(
                COLUMNS.stream()
                    .map(c -> c.entry.charAt(2) + " " + c.type)
                    .collect(Collectors.joining(",")),
                HandlerSession.OURS,
                COLUMNS.stream().map(Typed::entry).collect(Collectors.joining(","))));
    String query =
        "SELECT k.a, k.b, s, i, l, d, f, t, b, n, v, c, hex(x), y, z, a, m FROM installed";
    List<String> rows = shell.executeQuery(query);
    assertThat(rows).hasSize(2_500);

    shell.execute("SET hive.fetch.task.conversion=none");
    shell.execute("SET hive.vectorized.execution.enabled=true");
    assertThat(String.join("\n", shell.executeQuery("EXPLAIN VECTORIZATION " + query)))
        .contains("vectorized: true", "use.vectorized.input.format IS true");
    assertThat(shell.executeQuery(query)).containsExactlyInAnyOrderElementsOf(rows);
  }
}
