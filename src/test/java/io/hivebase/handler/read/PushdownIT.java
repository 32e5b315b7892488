package io.hivebase.handler.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Predicates as Hive's compiler leaves them must reach the scan. The rows around the ones sought
 * hold an unreadable cell, so a query fails if it reads them.
 */
class PushdownIT {
  private static final String TABLE = "pushdown";
  private static HandlerSession hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new HandlerSession(TABLE);
    hive.raw.create(TABLE, "s", "i", "t", "p");
    hive.raw.put(
        TABLE, "a s:n=bad", "m1 s:n=1", "m2 s:n=2", "z s:n=bad", "a s:v=a", "m1 s:v=m", "m2 s:v=m");
    hive.raw.put(
        TABLE, "\\xFF\\x00 i:n=bad", "\\xFF\\xFF i:n=1", "\\x00\\x01 i:n=2", "\\x01\\x00 i:n=bad");
    hive.raw.put(TABLE, "0004 t:n=bad", "005 t:n=1", "6 t:n=2", "60 t:n=bad");
    hive.raw.put(
        TABLE, "\\x01\\x01 p:n=bad", "\\x01\\x02 p:n=1", "\\x02\\x02 p:n=2", "\\x03\\x00 p:n=bad");
    hive.map("s", "k string, n int, v string", TABLE, ":key,s:n,s:v");
    hive.map("vc", "k varchar(5), n int", TABLE, ":key,s:n");
    hive.map("bin", "k binary, n int", TABLE, ":key#b,s:n");
    hive.map("i", "k smallint, n int", TABLE, ":key#b,i:n");
    hive.map("t", "k bigint, n int", TABLE, ":key,t:n");
    hive.map("p", "k struct<a:tinyint,b:tinyint>, n int", TABLE, ":key#b,p:n");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  @Test
  void keysAndValuesNarrowTheScan() throws SQLException {
    assertThatThrownBy(() -> hive.rows("SELECT n FROM s WHERE upper(k) = 'M1'"))
        .hasMessageContaining("\"bad\"");
    String pairs =
        IntStream.rangeClosed(1, 40)
            .mapToObj(a -> "(k.a = " + a + " AND k.b = 2)")
            .collect(Collectors.joining(" OR "));
    for (String optimiser : List.of("false", "true")) {
      hive.execute("SET hive.cbo.enable=" + optimiser);
      for (String from :
          List.of(
              "s WHERE k IN ('m1', 'm2', 'x')",
              "s WHERE k LIKE 'm%' AND length(k) = 2",
              "s WHERE k = 'm1' OR NOT (k < 'm2' OR k > 'n')",
              "s WHERE v = 'm'",
              "vc WHERE k BETWEEN 'b' AND 'y'",
              "vc WHERE k = 'm1' OR k LIKE 'm2%'",
              "bin WHERE k > unhex('61') AND k < unhex('7A')",
              "i WHERE k BETWEEN -100 AND 100",
              "i WHERE k > -1.5 AND k < 200L",
              "t WHERE k IN (5, 6)",
              "t WHERE k > 4 AND k <= 6",
              "p WHERE k.a IN (1, 2) AND k.b >= 2",
              "p WHERE " + pairs)) {
        assertThat(hive.rows("SELECT n FROM " + from)).as(from).containsExactly("1", "2");
      }
    }
  }

  @Test
  void aListOfTenThousandKeysIsPushed() throws SQLException {
    String keys =
        IntStream.range(0, 10_000).mapToObj(i -> "'m" + i + "'").collect(Collectors.joining(","));
    assertThat(hive.rows("SELECT n FROM s WHERE k IN (" + keys + ")")).containsExactly("1", "2");
  }

  @Test
  void jobsWithSeveralScansPushThemAll() throws SQLException {
    for (String engine : List.of("mr", "tez")) {
      hive.execute("SET hive.execution.engine=" + engine);
      assertThat(
              hive.rows(
                  "SELECT n FROM s WHERE k = 'm1' UNION ALL SELECT n FROM s WHERE k = 'm2'"
                      + " UNION ALL SELECT n FROM i WHERE k = 1"))
          .containsExactly("1", "2", "2");
    }
  }

  @Test
  void explainShowsWhatIsPushed() throws SQLException {
    hive.execute("SET hive.explain.user=false");
    assertThat(hive.explain("SELECT n FROM s WHERE k > 'b' AND length(v) = 1").lines())
        .anyMatch(line -> line.strip().equals("filterExpr: (k > 'b') (type: boolean)"));
  }
}
