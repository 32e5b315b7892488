package io.hivebase.script;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.Fuzz;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hive.common.util.HiveStringUtils;
import org.junit.jupiter.api.Test;

class ScriptFuzzTest {
  private static final String PIECES =
      "; -- /* */ /*+ # ! ` ' \" \\ ${v} ${ } { ( ) a. a, location set\t dfs\t x";

  @Test
  void aPrintedScriptSplitsIntoTheSameStatements() {
    new Fuzz(
            PIECES,
            "--   v = 1  a default\nSELECT ${v}, ';' /* c */ FROM `t`; -- end\n!set a b\n",
            "SET hivevar:w=${v};\ndfs -ls /a/*;\nCREATE TABLE t (${v}) LOCATION '${v}/x'",
            "INSERT OVERWRITE DIRECTORY \"${v}\" SELECT `${hivevar:v}`")
        .check(
            5000,
            text -> {
              List<Statement> plain = new Script("s", text).fill(Map.of(), path -> path);
              List<Statement> filled = new Script("s", text).fill(Map.of("v", "1"), path -> path);
              assertThat(filled).hasSameSizeAs(plain);
              // A statement could come to start with a # or a byte-order mark, but runs no better.
              if (plain.stream()
                  .noneMatch(s -> s.text().matches("(?s)(.*\n\\s*)?[\0-\40]*[#\uFEFF].*"))) {
                String printed = plain.stream().map(Statement::toString).collect(joining("\n"));
                assertThat(texts(printed, Map.of()))
                    .isEqualTo(plain.stream().map(Statement::text).toList());
              }
            });
  }

  @Test
  void noValueEndsAStatementOrStartsAComment() {
    for (String place :
        List.of("${v}", "(${v})", "`${v}`", "'${v}'", "'$${v}'", "DIRECTORY '${v}'")) {
      for (String start : List.of("SELECT ", "ADD JAR ")) {
        new Fuzz(PIECES, "a", "db.t", "-1.5", "a INT, `b c` MAP<INT,INT>", "/a/b")
            .check(
                400,
                value -> {
                  String filled = texts(start + place + " end", Map.of("v", value)).get(0);
                  assertThat(texts(filled + "; next", Map.of())).containsExactly(filled, "next");
                  assertThat(HiveStringUtils.removeComments(filled)).isEqualTo(filled);
                  assertThat(filled).doesNotContain("${");
                  // Literals take any value, and the check wants to see a refusal too.
                  texts("SELECT ${v}", Map.of("v", value));
                });
      }
    }
  }

  @Test
  void aLiteralSurvivesHivesRemovalOfComments() {
    Fuzz values = new Fuzz(PIECES, "a--b", "---");
    for (int i = 0; i < 2000; i++) {
      String value = values.text().replace(" ", "");
      String before = "SELECT '\\\\', ";
      String filled =
          HiveStringUtils.removeComments(texts(before + "'${v}'", Map.of("v", value)).get(0));
      assertThat(BaseSemanticAnalyzer.unescapeSQLString(filled.substring(before.length())))
          .isEqualTo(value);
    }
  }

  @Test
  void aListOfManyColumnsIsFilledIn() {
    String columns = "c INT, ".repeat(5000) + "`d` INT";
    assertThat(texts("(${v})", Map.of("v", columns))).containsExactly("(" + columns + ")");
  }

  private static List<String> texts(String script, Map<String, String> values) {
    return new Script("s", script)
        .fill(values, path -> path).stream().map(Statement::text).toList();
  }
}
