package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.script.Script;
import io.hivebase.script.Statement;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's {@code sql} blocks in order, unless they are marked {@code sql fragment}. What a
 * page presumes is made by {@code src/test/resources/docs/PAGE.hql}.
 */
class DocsIT {
  private static final Pattern STARTS_SQL =
      Pattern.compile(
          "\\s*(SELECT|CREATE|INSERT|ALTER|DROP|SET|ADD|EXPLAIN|SHOW|DESCRIBE|WITH) .*");

  /** A comment after a query, on its line or the next, is its sorted rows between semicolons. */
  private static final Pattern RESULT = Pattern.compile("SELECT .*;\\s+-- (.*)");

  private final TestSandbox sandbox = TestSandbox.shared();
  private final RawTables raw = new RawTables(sandbox.hbase());
  private final List<String> hbaseTables = new ArrayList<>();
  @TempDir Path folder;

  static List<String> pages() throws IOException {
    try (Stream<Path> files = Files.list(Project.path("docs"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".md"))
          .map(name -> name.replace(".md", ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theExamplesRun(String page) throws Exception {
    String sql = sqlOf("docs/" + page + ".md");
    Path setUp = Project.path("src/test/resources/docs/" + page + ".hql");
    if (sql.isBlank()) {
      assertThat(setUp).as("a page with no examples needs no tables").doesNotExist();
      return;
    }
    String drop = "DROP DATABASE IF EXISTS docs_" + page + " CASCADE";
    try (Connection hive = sandbox.connect()) {
      Sql.execute(hive, "CREATE DATABASE docs_" + page, "USE docs_" + page);
      try {
        if (Files.exists(setUp)) {
          run(hive, setUp.toString(), Files.readString(setUp));
        }
        run(hive, "docs/" + page + ".md", sql);
      } finally {
        Sql.execute(hive, drop);
        for (String table : hbaseTables) {
          raw.drop(table);
        }
      }
    }
  }

  /** The page with all but its examples blanked, so that the lines keep their numbers. */
  private static String sqlOf(String page) throws IOException {
    StringBuilder sql = new StringBuilder();
    String fence = null;
    for (String line : Files.readAllLines(Project.path(page))) {
      if (line.strip().startsWith("```")) {
        fence = fence == null ? line.strip().substring(3) : null;
      } else if ("sql".equals(fence)) {
        sql.append(line);
      } else if (fence == null ? line.startsWith("    ") : fence.isEmpty()) {
        assertThat(line)
            .as("%s: put SQL in a block marked sql, or sql fragment", page)
            .doesNotMatch(STARTS_SQL);
      }
      sql.append('\n');
    }
    return sql.toString();
  }

  private void run(Connection hive, String name, String text) throws Exception {
    Path stopwords = Files.writeString(folder.resolve("stop.txt"), "the\nand\n");
    String local =
        text.replace("/path/to/hivebase.jar", sandbox.jar())
            .replace("/data/stop.txt", stopwords.toString());
    List<String> lines = local.lines().toList();
    for (Statement statement : new Script(name, local).fill(Map.of("jar", sandbox.jar()), p -> p)) {
      String place = name + ":" + statement.line();
      Matcher result =
          RESULT.matcher(String.join("\n", lines.subList(statement.line() - 1, lines.size())));
      try {
        if (statement.text().startsWith("!")) {
          setUp(hive, statement.text().split(" "));
        } else if (statement.text().startsWith("SELECT")) {
          assertThat(result.lookingAt()).as("%s: add the result as a comment", place).isTrue();
          assertThat(
                  Sql.query(hive, statement.text()).stream()
                      .map(row -> row.replace('\t', ' '))
                      .sorted())
              .as(place)
              .containsExactly(result.group(1).split("; "));
        } else {
          Sql.execute(hive, statement.text());
        }
      } catch (SQLException e) {
        throw new AssertionError(place + ": " + e.getMessage(), e);
      }
    }
  }

  /** The steps that HQL lacks. */
  private void setUp(Connection hive, String[] words) throws Exception {
    switch (words[0]) {
      case "!run" -> run(hive, words[1], Files.readString(Project.path(words[1])));
      case "!put" -> raw.put(words[1], words[2] + " " + words[3]);
      case "!drop" -> raw.drop(words[1]);
      case "!create" -> {
        raw.create(words[1], words[2]);
        hbaseTables.add(words[1]);
      }
      case "!snapshot" -> {
        try (Admin admin = sandbox.hbase().getAdmin()) {
          admin.deleteSnapshots(Pattern.compile(words[2]));
          admin.snapshot(words[2], TableName.valueOf(words[1]));
        }
      }
      default -> throw new AssertionError("Unknown step " + words[0]);
    }
  }
}
