package io.hivebase.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.hivebase.HivebaseException;
import io.hivebase.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
  @Test
  void splitsOutsideQuotesAndComments() {
    String text =
        """
        \uFEFF-- it's; a comment\r
        SELECT ';', "\\";", `a;b` -- one; more
          FROM t /* ; */;;
        !set showHeader false
        dfs -ls /data/*;
        SELECT /*+ MAPJOIN(a) */ 2\
        """;
    assertThat(new Script("s", text).fill(Map.of(), path -> path))
        .map(statement -> statement.line() + " " + statement.text().replaceAll("\\s+", " "))
        .containsExactly(
            "2 SELECT ';', \"\\\";\", `a;b` FROM t",
            "4 !set showHeader false",
            "5 dfs -ls /data/*",
            "6 SELECT /*+ MAPJOIN(a) */ 2");
  }

  @Test
  void aLineThatStartsWithAHashIsACommentAsInBeeline() {
    assertThat(fill(" # it's off; DROP TABLE t;\nSELECT '\n#'", "")).isEqualTo("SELECT '\n#'");
  }

  @Test
  void aCommentEndsAtAnyKindOfLineEnd() {
    assertThat(fill("-- old Mac\rSELECT 1;\r", "")).isEqualTo("SELECT 1");
  }

  @Test
  void aBackslashBeforeAVariableIsRefused() {
    assertThatThrownBy(() -> fill("SELECT '\\${v}', 'x'", "")).hasMessageContaining("backslash");
    assertThat(fill("SELECT '\\\\${v}'", "n")).isEqualTo("SELECT '\\\\n'");
  }

  @Test
  void namesTheLineOfAnUnclosedQuote() {
    assertThatThrownBy(() -> new Script("s.hql", "SELECT 1;\nSELECT 'a;\n"))
        .hasMessage("s.hql:2: this quote is never closed.");
  }

  @Test
  void readsDefaultsAndVariables() {
    Script script =
        new Script(
            "s",
            """
            --   a = x INT, y INT  the columns
            --   b = ''            may be empty
            --   c                 has no default; ${ignored}
            SET hivevar:own=${c};
            SELECT ${own}, ${hivevar:a}, '${b}', '${env:HOME}', '${hiveconf:x}';\
            """);
    assertThat(script.defaults()).containsExactly(entry("a", "x INT, y INT"), entry("b", ""));
    assertThat(script.variables()).containsExactly("c", "a", "b");
  }

  @Test
  void anyTextInALiteralReachesHiveAsThatText() throws Exception {
    String[] pieces = {
      "'", "\"", "\\", ";", "--", "${x}", "\n", "\t", "\0", "0", "u", "%", "北", "😀", "`"
    };
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      StringBuilder value = new StringBuilder();
      random.ints(random.nextInt(8), 0, pieces.length).forEach(n -> value.append(pieces[n]));
      String literal = fill(i % 2 == 0 ? "'${v}'" : "\"${v}\"", value.toString());
      ASTNode parsed = new ParseDriver().parseExpression(literal);
      assertThat(parsed.getText()).isEqualTo(literal).doesNotContain("${", ";");
      assertThat(BaseSemanticAnalyzer.unescapeSQLString(literal)).isEqualTo(value.toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          DROP TABLE ${v}        | db.t               | DROP TABLE db.t
          SELECT 1-${v}          | -2                 | SELECT 1- -2
          SELECT `${v}`          | a b                | SELECT `a b`
          CREATE TABLE t (${v})  | `a)` DECIMAL(4,1)  | CREATE TABLE t (`a)` DECIMAL(4,1))
          ADD JAR ${v}           | hdfs://n:1/a-b.jar | ADD JAR hdfs://n:1/a-b.jar
          x LOCATION '${v}/${v}' | p                  | x LOCATION '/here/p/p'
          """)
  void fillsEachPlace(String statement, String value, String filled) {
    assertThat(fill(statement, value)).isEqualTo(filled);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          DROP TABLE ${v}       | t; DROP TABLE u
          DROP TABLE ${v}       | t PURGE
          DROP TABLE ${v}       | t--
          DROP TABLE ${v}       | ~~
          SELECT `${v}`         | a` FROM secret `
          CREATE TABLE t (${v}) | a INT) AS SELECT (1
          CREATE TABLE t (${v}) | a INT COMMENT 'x'
          SELECT `${v}`         | a--b
          SET a=$${v}           | {env:SECRET}
          ADD JAR ${v}          | a.jar other.jar
          SET a=${v}            | ${env:SECRET}
          x DIRECTORY '${v}/y'  | ~~
          x DIRECTORY '/y/${v}' | it's
          """)
  void refusesAValueThatWouldLeaveItsPlace(String statement, String value) {
    assertThatThrownBy(() -> fill(statement, value))
        .isInstanceOf(HivebaseException.class)
        .hasMessageStartingWith("s:1: the variable v cannot be");
  }

  @Test
  void shippedScriptsSuitBeelineOozieAndAirflow() throws Exception {
    try (Stream<Path> files = Files.walk(Project.path("hql"))) {
      List<Path> scripts = files.filter(Files::isRegularFile).toList();
      assertThat(scripts).hasSizeGreaterThan(10);
      for (Path file : scripts) {
        String text = Files.readString(file);
        assertThat(text)
            .as("%s", file)
            .startsWith("-- ")
            .doesNotContain("{{", "{%", "{#", "\t", "/*");
        for (String variable : new Script("s", text).variables()) {
          assertThat(text).as("%s", file).containsPattern("(?m)^--.* " + variable + "\\b");
          if (!variable.equals("jar")) {
            assertThat(text).as("%s", file).containsPattern("\\$\\{" + variable + "}.*' NOT RLIKE");
          }
        }
      }
    }
  }

  private static String fill(String statement, String value) {
    return new Script("s", statement)
        .fill(Map.of("v", value), path -> "/here/" + path)
        .get(0)
        .text();
  }
}
