package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.Fuzz;
import io.hivebase.HivebaseException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands run up to the point where they would choose a cluster, so no value reaches a server. */
class ArgumentsFuzzTest {
  private static final String ACCEPTED = "The arguments were accepted.";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          scan --                                   | ns:t
          scan t --columns=                         | f:a\\x2C,g
          scan t --stop=m --start=                  | a\\xFF
          scan t --limit=                           | 10
          scan t --jar=                             | hdfs:///a.jar
          scan t -D                                 | a=b
          map t --name=                             | db.t
          map t --sample=                           | 10
          check --                                  | `db`.t
          commit --                                 | hdfs:///a/b
          load f --table=                           | db.t
          load f --hbase-table=t --columns=         | HBASE_ROW_KEY,f:a
          load f --hbase-table=t --format=cells --columns= | f:a,g:
          load f --table=t --delimiter=             | \\x01
          load f --table=t --encoding=              | GBK
          load f --table=t --prepare=               | a/b
          load f --table=t --max-rejects=           | 10
          run hql/tables/show.hql --var=            | table=t
          """)
  void aValueIsAcceptedOrAWrongCall(String call, String example) {
    new Fuzz(": , . / ` = \\x #", example).check(40, value -> call(call, value));
  }

  @Test
  void keysAreReadAsTheLoaderReadsThem() {
    ScanFlags flags = new ScanFlags();
    flags.start = "\\xfe\\t\\\\é";
    assertThat(flags.toScan().getStartRow()).containsExactly(0xFE, '\t', '\\', 0xC3, 0xA9);
    for (String cutOff : List.of("a\\x4", "a\\x", "a\\", "\\xZZ")) {
      flags.start = cutOff;
      assertThatThrownBy(flags::toScan).hasMessageContainingAll("--start", "has a backslash");
    }
  }

  @Test
  void aUrlIsCheckedAndShownWithoutItsParameters() {
    new Fuzz("; ? # / = ;password=x ;PassWord=x", "jdbc:hive2://localhost:1/db;ssl=true?a=b#c=d")
        .check(
            2000,
            url -> {
              assertThat(new HiveServer(url, "", "").address()).doesNotContain(";", "?", "#");
              assertThat(url).doesNotContainIgnoringCase(";password=");
            });
  }

  /** The value joins the call's last word if that ends in =, and else follows it. */
  private static void call(String call, String value) {
    List<String> words = new ArrayList<>(List.of(call.split(" ")));
    words.add((call.endsWith("=") ? words.remove(words.size() - 1) : "") + value);
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);
    Main main =
        new Main(() -> {
          throw new HivebaseException(ACCEPTED);
        });
    int exit = main.execute(out, out, words.toArray(String[]::new));
    if (exit == 2) {
      assertThat(said.toString()).endsWith("--help.\n").doesNotContain("Exception");
      throw new HivebaseException(said.toString());
    }
    assertThat(said.toString()).isEqualTo(ACCEPTED + "\n");
  }
}
