package io.hivebase.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands map and check, and the statements that they print, against a real sandbox. */
class InspectIT {
  private static final TestSandbox SANDBOX = TestSandbox.shared();
  private static final RawTables TABLES = new RawTables(SANDBOX.hbase());

  private static Connection hive;

  @BeforeAll
  static void connect() throws SQLException {
    hive = SANDBOX.connect();
    Sql.execute(hive, "ADD JAR " + SANDBOX.jar(), "CREATE DATABASE inspected");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    Sql.execute(hive, "DROP DATABASE inspected CASCADE");
    hive.close();
  }

  @Test
  void mapPrintsWhatBeelineRunsAsPrintedHoweverOddTheQualifiers() throws Exception {
    List<String> odd =
        List.of(
            " edge ",
            "\"quoted",
            "${hivevar\\x3Ax}",
            "'it's",
            "--a\\x0Ab",
            "/*c",
            "`tick`",
            "a,b#c",
            "a;b",
            "back\\x5Cx41",
            "order",
            "star.*",
            "姓名",
            "\\xFF\\x00");
    List<String> cells = new ArrayList<>();
    odd.forEach(name -> cells.add("\\x00\\x00\\x00\\x01 f:" + name + "=v" + cells.size()));
    cells.add("\\x00\\x00\\x00\\x01 g:=\\x3B'\\x0A\\x00\\x00");
    TABLES.create("inspected:odd-1", "f", "g");
    TABLES.put("inspected:odd-1", cells.toArray(String[]::new));

    Run map = SANDBOX.hivebase("map", "inspected:odd-1", "--name", "inspected.odd").succeeded();
    Path script = Files.writeString(Project.scratch("map").resolve("odd.hql"), map.out());
    SANDBOX.hivebase("beeline", "-f", script.toString()).succeeded();

    assertThat(Sql.query(hive, "SELECT * FROM inspected.odd"))
        .singleElement()
        .asString()
        .startsWith(
            IntStream.range(0, odd.size())
                .mapToObj(i -> "v" + i)
                .collect(Collectors.joining("\t", "1\t", "\t")));
    assertThat(Sql.query(hive, "SELECT `order`, `姓名`, hex(g['']) FROM inspected.odd"))
        .containsExactly("v10\tv12\t3B270A0000");
    assertThat(SANDBOX.hivebase("check", "inspected.odd").succeeded().out())
        .contains("no findings.", "would leave the HBase table inspected:odd-1 as it is.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "io.hivebase.handler.HivebaseStorageHandler",
        "org.apache.hadoop.hive.hbase.HBaseStorageHandler"
      })
  void checkCatchesTheSwapAndItsStatementsMendTheTable(String handler) throws Exception {
    Sql.execute(
        hive,
        "CREATE TABLE inspected.people (name STRING, sex INT, age INT) STORED BY '"
            + handler
            + "' WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,data:age,data:sex')"
            + " TBLPROPERTIES ('hbase.table.name' = 'inspected_people')");
    TABLES.put("inspected_people", "goudan data:sex=1", "goudan data:age=18");
    Run swapped = SANDBOX.hivebase("check", "inspected.people");
    assertThat(swapped.exit()).as(swapped.err()).isEqualTo(1);
    assertThat(swapped.out())
        .contains("Swapped columns", "would delete the HBase table inspected_people");
    Sql.execute(hive, statementIn(swapped));
    assertThat(Sql.query(hive, "SELECT * FROM inspected.people")).containsExactly("goudan\t1\t18");

    TABLES.put("inspected_people", "goudan data:age=\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x13");
    Sql.execute(hive, statementIn(SANDBOX.hivebase("check", "inspected.people")));
    assertThat(Sql.query(hive, "SELECT * FROM inspected.people_corrected"))
        .containsExactly("goudan\t1\t19");

    Sql.execute(hive, "DROP TABLE inspected.people");
    assertThat(TABLES.exists("inspected_people")).isFalse();
    Run missing = SANDBOX.hivebase("check", "inspected.people_corrected");
    assertThat(missing.exit()).isEqualTo(1);
    assertThat(missing.out()).as(missing.err()).contains("HBase has no inspected_people.");
    Sql.execute(hive, "DROP TABLE inspected.people_corrected");
  }

  @Test
  void wrongCallsAreToldApartFromFailures() {
    Run absent = SANDBOX.hivebase("map", "inspected:absent");
    assertThat(absent.exit()).isEqualTo(1);
    assertThat(absent.err()).contains("HBase has no table inspected:absent.");
    assertThat(SANDBOX.hivebase("map", "t", "--name", "a`; DROP").exit()).isEqualTo(2);
    assertThat(SANDBOX.hivebase("check", "t", "--sample", "0").exit()).isEqualTo(2);
  }

  private static String statementIn(Run check) {
    Matcher statement = Pattern.compile("(?ms)^((ALTER|CREATE) .*?);$").matcher(check.out());
    assertThat(statement.find()).as(check.out() + check.err()).isTrue();
    return statement.group(1);
  }
}
