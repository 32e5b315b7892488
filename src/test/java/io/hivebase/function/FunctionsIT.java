package io.hivebase.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import io.hivebase.text.PlainWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The functions from the packaged jar, added to a real HiveServer2. */
class FunctionsIT {
  private static final TestSandbox SANDBOX = TestSandbox.shared();
  private static final List<String> DOCS =
      Arrays.asList("Hi, hi  hi. C++", "The café, the CAFE\u0301", null, "", "hi 我爱北京", "the end");
  private static final List<String> COUNTS =
      List.of("c\t1", "café\t2", "end\t1", "hi\t4", "the\t3", "北京\t1", "我\t1", "爱\t1");

  private static Connection hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = connect();
    // Two files, so that there are partial results to merge.
    Path folder = Project.scratch("docs");
    List<String> lines =
        IntStream.range(0, DOCS.size())
            .mapToObj(i -> i + "\1" + i % 2 + "\1" + Objects.toString(DOCS.get(i), "\\N"))
            .toList();
    Files.write(folder.resolve("a"), lines.subList(0, 3));
    Files.write(folder.resolve("b"), lines.subList(3, 6));
    Sql.execute(
        hive,
        "CREATE EXTERNAL TABLE docs (id INT, g INT, line STRING) LOCATION '" + folder + "'",
        "CREATE TABLE docs_orc STORED AS ORC AS SELECT * FROM docs",
        "CREATE TABLE nothing (line STRING)");
  }

  @AfterAll
  static void dropTables() throws SQLException {
    Sql.execute(hive, "USE default", "DROP DATABASE functions CASCADE");
    hive.close();
  }

  @ParameterizedTest
  @CsvSource({
    "tez, docs_orc, hive.vectorized.execution.enabled=true",
    "tez, docs_orc, hive.vectorized.execution.enabled=false",
    "tez, docs, hive.map.aggr=false",
    "tez, docs, hive.cbo.enable=false",
    "mr, docs, hive.groupby.skewindata=true",
    "mr, docs_orc, hive.map.aggr=false"
  })
  void everyPlanGivesTheSameCountsInAConnectionOfItsOwn(String engine, String table, String setting)
      throws Exception {
    try (Connection own = connect()) {
      Sql.execute(own, "SET hive.execution.engine=" + engine, "SET " + setting);
      assertThat(
              Sql.query(
                  own,
                  "SELECT word, sum(n) FROM (SELECT partial_word_counts(line, 'case=fold') FROM "
                      + table
                      + ") p GROUP BY word"))
          .containsExactlyInAnyOrderElementsOf(COUNTS);
      assertThat(
              Sql.query(
                  own,
                  "SELECT g, word_counts(line, 'case=keep')['hi'], size(word_counts(line)),"
                      + " top_words(line, 2, 'min_length=2'), sum(size(words(line, 'ngram=2'))),"
                      + " max(from_bytes(row_key(g, id), 'int', 4)) FROM "
                      + table
                      + " GROUP BY g"))
          .containsExactlyInAnyOrder(
              "0\t3\t5\t" + top("hi:4 北京:1") + "\t5\t4",
              "1\tNULL\t3\t" + top("the:3 café:2") + "\t4\t5");
    }
  }

  @Test
  void laterConnectionsCanLoadCodeThatTheFirstNeverUsed() throws Exception {
    for (String text : List.of("plain", "ภาษาไทย", "東京へ")) {
      try (Connection own = connect()) {
        String column = "concat('" + text + "', substr(line, 99))";
        List<String> expected = new PlainWords().unicode(text, true);
        assertThat(
                Sql.query(
                    own,
                    "SELECT size(word_counts(word)), max(size(words(word))) FROM (SELECT"
                        + " partial_word_counts("
                        + column
                        + ") FROM docs) p"))
            .containsExactly(expected.size() + "\t1");
      }
    }
  }

  @Test
  void theTrimmedIcuHasEveryDictionary() throws SQLException {
    String text = "ພາສາລາວ ភាសាខ្មែរ မြန်မာဘာသာ ภาษาไทย 한국어 ｶﾀｶﾅの辞書 ᥖᥭᥰᥖᥬᥳ 我爱北京 ǅ 😀 हिन्दी";
    assertThat(query("SELECT concat_ws('|', words('" + text + "'))"))
        .containsExactly(String.join("|", new PlainWords().unicode(text, true)));
  }

  @Test
  void everyTextTypeAndNullAreRead() throws SQLException {
    assertThat(
            query(
                "SELECT words(line), words(cast(line AS VARCHAR(3))), words(cast(line AS CHAR(9)),"
                    + " 'split=none'), words(array(line, NULL, 'X')), words(NULL) FROM docs"
                    + " WHERE id IN (2, 3, 5)"))
        .containsExactlyInAnyOrder(
            "NULL\tNULL\tNULL\t[\"x\"]\tNULL",
            "[]\t[]\t[]\t[\"x\"]\tNULL",
            "[\"the\",\"end\"]\t[\"the\"]\t[\"the end\"]\t[\"the\",\"end\",\"x\"]\tNULL");
  }

  @Test
  void anEmptyTableHasNoWords() throws SQLException {
    assertThat(query("SELECT word_counts(line), top_words(line, 3) FROM nothing"))
        .containsExactly("{}\t[]");
    assertThat(query("SELECT partial_word_counts(line) FROM nothing")).isEmpty();
  }

  @Test
  void aggregatesWorkAsWindowFunctionsAndWithDistinct() throws SQLException {
    assertThat(
            query(
                "SELECT id, a['hi'], b, c['the'] FROM (SELECT id, word_counts(line) OVER (PARTITION"
                    + " BY g) a, top_words(line, 1, 'stopwords=hi') OVER (PARTITION BY g ORDER BY"
                    + " id) b, word_counts(line) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN 1"
                    + " PRECEDING AND CURRENT ROW) c FROM docs) w"))
        .containsExactlyInAnyOrder(
            "0\t4\t" + top("c:1") + "\tNULL",
            "2\t4\t" + top("c:1") + "\tNULL",
            "4\t4\t" + top("c:1") + "\tNULL",
            "1\tNULL\t" + top("café:2") + "\t2",
            "3\tNULL\t" + top("café:2") + "\t2",
            "5\tNULL\t" + top("the:3") + "\t1");
    assertThat(query("SELECT top_words(DISTINCT concat('A ', g), 2, 'case=keep') FROM docs"))
        .containsExactly(top("A:2 0:1"));
    // Hive rewrites this into a plan whose stages share one evaluator.
    assertThat(query("SELECT count(DISTINCT g), top_words(line, 2) FROM docs"))
        .containsExactly("2\t" + top("hi:4 the:3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"more", "none"})
  void partialCountsStayWithTheirRowsAndSurviveFilters(String fetchOnly) throws Exception {
    try (Connection own = connect()) {
      Sql.execute(own, "SET hive.fetch.task.conversion=" + fetchOnly);
      assertThat(
              Sql.query(
                  own,
                  "SELECT id, word, n FROM docs LATERAL VIEW OUTER partial_word_counts(line) p"
                      + " WHERE word IN ('hi', 'the') OR word IS NULL"))
          .containsExactlyInAnyOrder(
              "0\thi\t3", "1\tthe\t2", "2\tNULL\tNULL", "3\tNULL\tNULL", "4\thi\t1", "5\tthe\t1");
      String partial = "(SELECT partial_word_counts(line) FROM docs WHERE id > 0) p";
      assertThat(Sql.query(own, "SELECT n FROM " + partial + " WHERE word = 'the'"))
          .containsExactlyInAnyOrderElementsOf(
              fetchOnly.equals("more") ? List.of("2", "1") : List.of("3"));
      assertThat(Sql.query(own, "SELECT * FROM " + partial + " LIMIT 2")).hasSize(2);
    }
  }

  @Test
  void listsComeFromAddedFilesAsEditorsSaveThem() throws Exception {
    Path folder = Project.scratch("lists");
    Files.writeString(folder.resolve("stop.txt"), "\uFEFFThe\r\nhi \r\n\r\ncafé");
    Files.writeString(folder.resolve("terms.txt"), "c++\n我爱\n", UTF_16);
    Files.writeString(folder.resolve("latin.txt"), "café", ISO_8859_1);
    try (Connection own = connect()) {
      for (String name : List.of("stop.txt", "terms.txt", "latin.txt")) {
        Sql.execute(own, "ADD FILE " + folder.resolve(name));
      }
      String options = "'stopwords=@stop.txt; dictionary=@terms.txt'";
      assertThat(
              Sql.query(
                  own,
                  "SELECT top_words(line, 9, %1$s), sum(size(words(nvl(line, ''), %1$s))) FROM docs"
                      .formatted(options)))
          .containsExactly(top("c++:1 end:1 北京:1 我爱:1") + "\t4");
      assertThatThrownBy(() -> Sql.query(own, "SELECT words('a', 'stopwords=@latin.txt')"))
          .hasMessageContaining("words: latin.txt is not UTF-8");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          words() => words: wrong number of arguments (0). Call words(text [, options]).
          words(id) => words: argument 1 is int. Allowed: string, varchar, char, array<string>.
          words(line, line) => words: options must be a constant string
          words(line, 'stopwords=@absent') => words: no file named absent was added
          word_counts(line, 'split=x') => word_counts: split cannot be 'x'. Allowed: unicode,
          word_counts(array(1)) => word_counts: argument 1 is array<int>
          word_counts(line, 'x=1') OVER () => word_counts: unknown option 'x'
          top_words(line) => top_words: wrong number of arguments (1)
          top_words(line, 0) => top_words: k must be a constant whole number from 1
          top_words(line, id) => top_words: k must be a constant whole number from 1
          partial_word_counts(line, 'case=x') => partial_word_counts: case cannot be 'x'
          partial_word_counts(line, NULL) => partial_word_counts: options must be a constant
          to_bytes(current_date) => to_bytes: argument 1 is date. Allowed: boolean,
          row_key(id, array(1)) => row_key: argument 2 is array<int>
          from_bytes(id, 'int') => from_bytes: argument 1 is int. Allowed: binary, string.
          from_bytes(line, 'long') => from_bytes: the type cannot be 'long'. Allowed: boolean,
          from_bytes(line, 'int', 'x') => from_bytes: argument 3 is string
          escape_bytes(id) => escape_bytes: argument 1 is int. Allowed: binary, string.
          cell_lines(id, 'f', map('a','b')) => cell_lines: argument 1 is int
          line_batches(id) => line_batches: argument 1 is int
          cell_lines(line, 'f', line) => cell_lines: argument 3 is string
          partial_sums(id, line) => partial_sums: argument 1 is int
          ensure(id, line) => ensure: argument 1 is int. Allowed: boolean.
          """)
  void wrongCallsFailWhenTheQueryCompiles(String call, String message) {
    assertThatThrownBy(() -> query("EXPLAIN SELECT " + call + " FROM docs"))
        .hasMessageContaining(message);
  }

  @Test
  void constantsFoldToTheSameValues() throws SQLException {
    assertThat(
            query(
                "SELECT hex(to_bytes(-2)), hex(row_key(1S, 'ab', true)), hex(to_bytes(cast(1.5 AS"
                    + " DECIMAL(4,2)))), from_bytes(unhex('FF00'), 'smallint'),"
                    + " from_bytes(to_bytes(1.5BD), 'decimal(4,2)'), words('A b')[1], id FROM docs"
                    + " WHERE to_bytes(id) = to_bytes(5) AND row_key(-g) = row_key(-1)"))
        .containsExactly("FFFFFFFE\t00016162FF\t000000010F\t-256\t1.50\tb\t5");
  }

  @Test
  void wordsAreCountedOverAFamilyOfAnHBaseTable() throws Exception {
    RawTables tables = new RawTables(SANDBOX.hbase());
    tables.create("function_cells", "f");
    tables.put("function_cells", "1 f:a=Hello you", "1 f:b=hello", "2 f:a=caf\\xE9");
    Sql.execute(
        hive,
        "CREATE EXTERNAL TABLE cells (k STRING, m MAP<STRING,STRING>) STORED BY"
            + " 'org.apache.hadoop.hive.hbase.HBaseStorageHandler' WITH SERDEPROPERTIES"
            + " ('hbase.columns.mapping' = ':key,f:') TBLPROPERTIES ('hbase.table.name' ="
            + " 'function_cells')");
    assertThat(query("SELECT top_words(map_values(m), 2, 'invalid=replace') FROM cells"))
        .containsExactly(top("hello:2 caf:1"));
    assertThatThrownBy(() -> query("SELECT words(m['a']) FROM cells"))
        .hasMessageContaining("words: the text is not UTF-8 at \"caf\\xE9\"");
  }

  @Test
  void installedFunctionsServeConnectionsThatAddNoJar() throws Exception {
    try (Connection installer = SANDBOX.connect()) {
      Sql.execute(installer, "CREATE DATABASE installed", "USE installed");
      runScript(installer, "hql/install.hql");
      runScript(installer, "hql/install.hql");
    }
    try (Connection later = SANDBOX.connect()) {
      assertThat(Sql.query(later, "SELECT installed.top_words(line, 1) FROM functions.docs"))
          .containsExactly(top("hi:4"));
      Sql.execute(later, "DROP DATABASE installed CASCADE");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "words",
        "word_counts",
        "top_words",
        "partial_word_counts",
        "to_bytes",
        "from_bytes",
        "row_key",
        "partial_sums",
        "escape_bytes",
        "cell_lines",
        "line_batches",
        "ensure"
      })
  void everyFunctionDescribesItself(String name) throws SQLException {
    assertThat(String.join("\n", query("DESCRIBE FUNCTION EXTENDED " + name)))
        .startsWith(name + "(")
        .contains("Example:");
  }

  private static List<String> query(String sql) throws SQLException {
    return Sql.query(hive, sql);
  }

  private static String top(String counts) {
    return Stream.of(counts.split(" "))
        .map(count -> "{\"word\":\"%s\",\"n\":%s}".formatted((Object[]) count.split(":")))
        .collect(Collectors.joining(",", "[", "]"));
  }

  private static Connection connect() throws SQLException, IOException {
    Connection connection = SANDBOX.connect();
    runScript(connection, "hql/functions.hql");
    Sql.execute(connection, "CREATE DATABASE IF NOT EXISTS functions", "USE functions");
    return connection;
  }

  private static void runScript(Connection connection, String script)
      throws SQLException, IOException {
    String text = Files.readString(Project.path(script)).replaceAll("(?m)^--.*", "").strip();
    Sql.execute(connection, text.replace("${jar}", SANDBOX.jar()).split(";\\s*"));
  }
}
