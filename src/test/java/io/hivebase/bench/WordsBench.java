package io.hivebase.bench;

import io.hivebase.testing.Project;
import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whole word-count queries through beeline, beside Hive's own functions. Times are those that
 * beeline prints, after each query has run once on a small table. Each query ends in a checksum of
 * all its counts, and the two sides' checksums must agree.
 */
final class WordsBench implements Benchmark {
  private static final String WHITESPACE = "'split=whitespace; case=keep'";
  private static final String SPLIT =
      "SELECT word, count(*) n FROM (SELECT explode(split(line, ' ')) word FROM $t) e"
          + " GROUP BY word";
  private static final String SENTENCES =
      "SELECT word, count(*) n FROM (SELECT explode(s) word FROM"
          + " (SELECT explode(sentences(lower(line))) s FROM $t) s) e GROUP BY word";
  private static final String CHECKSUM = "count(*), sum(n), sum(n * crc32(word))";
  private static final Pattern SECONDS = Pattern.compile("rows? selected \\(([0-9.]+) seconds\\)");

  private record Timed(String result, double seconds) {}

  private Bench bench;

  @Override
  public void run(Bench bench) throws Exception {
    this.bench = bench;
    int large = bench.size(420, 8);
    int medium = bench.size(100, 4);
    ZipfText latin = ZipfText.of(ZipfText.LATIN);
    if (bench.wants("whitespace")) {
      beside("whitespace", table(lines(large)), WHITESPACE, "explode(split())", SPLIT);
    }
    if (bench.wants("english")) {
      Path file = input("english", large, () -> latin.sentence(true));
      beside("english", table(file), "''", "explode(sentences(lower()))", SENTENCES);
    }
    if (bench.wants("top")) {
      top(lines(large));
    }
    if (bench.wants("russian")) {
      ZipfText cyrillic = ZipfText.of(ZipfText.CYRILLIC);
      Path file = input("russian", medium, () -> cyrillic.sentence(false));
      beside("russian", table(file), "''", "explode(sentences(lower()))", SENTENCES);
    }
    if (bench.wants("chinese")) {
      chinese(medium / 2);
    }
    if (bench.wants("one-word")) {
      ZipfText text = ZipfText.of(ZipfText.LATIN);
      String groupBy = "SELECT line word, count(*) n FROM $t GROUP BY line";
      String table = table(input("one-word", medium, text::word));
      beside("one-word", table, "'split=none; case=keep'", "GROUP BY", groupBy);
    }
    if (bench.wants("long-rows")) {
      ZipfText text = ZipfText.of(ZipfText.LATIN);
      Path file = input("long-rows", medium, () -> text.words(170_000, " "));
      beside("long-rows", table(file), WHITESPACE, "explode(split())", SPLIT);
    }
    if (bench.wants("distinct")) {
      beside("distinct", table(distinct(medium / 3)), WHITESPACE, "explode(split())", SPLIT);
    }
    if (bench.wants("groups")) {
      groups(bench.size(130, 2));
    }
    if (bench.wants("orc")) {
      String table = table(lines(medium));
      execute(
          "DROP TABLE IF EXISTS words_orc",
          "CREATE TABLE words_orc STORED AS ORC AS SELECT line FROM " + table);
      beside("orc", "words_orc", WHITESPACE, "explode(split())", SPLIT);
    }
    if (bench.wants("hbase")) {
      beside("hbase", hbaseCopy(table(lines(medium))), WHITESPACE, "explode(split())", SPLIT);
    }
  }

  /** Times the table function and the aggregate beside a query that gives (word, n). */
  private void beside(String name, String table, String options, String peerName, String peer)
      throws Exception {
    List<Timed> times =
        time(
            table,
            checksum(CHECKSUM, peer),
            checksum(CHECKSUM, partial(options)),
            checksum(CHECKSUM, aggregate(options)));
    report(name + ", partial_word_counts", peerName, times.get(1), times.get(0));
    report(name + ", word_counts", peerName, times.get(2), times.get(0));
  }

  /** The peer's counts are estimates, so ours are held to a count made here. */
  private void top(Path file) throws Exception {
    List<Timed> times =
        time(
            table(file),
            "SELECT ngrams(split(line, ' '), 1, 100) FROM $t",
            "SELECT top_words(line, 100, " + WHITESPACE + ") FROM $t");
    try (Stream<String> lines = Files.lines(file)) {
      String expected =
          lines
              .flatMap(line -> Stream.of(line.split(" ")))
              .collect(Collectors.groupingBy(word -> word, Collectors.counting()))
              .entrySet()
              .stream()
              .sorted(
                  Map.Entry.<String, Long>comparingByValue()
                      .reversed()
                      .thenComparing(Map.Entry.comparingByKey()))
              .limit(100)
              .map(top -> "{\"word\":\"%s\",\"n\":%d}".formatted(top.getKey(), top.getValue()))
              .collect(Collectors.joining(",", "[", "]"));
      report("top", "ngrams()", times.get(1), new Timed(expected, times.get(0).seconds()));
    }
  }

  /** Hive has no equivalent: sentences() cuts only at punctuation. The characters must add up. */
  private void chinese(int megabytes) throws Exception {
    ZipfText text = ZipfText.chinese();
    Path file =
        input("chinese", megabytes, () -> text.words(6, "") + "，" + text.words(8, "") + "。");
    String characters = "sum(n * length(word))";
    List<Timed> times =
        time(table(file), checksum(characters, SENTENCES), checksum(characters, partial("''")));
    report("chinese", "sentences(), which finds clauses only", times.get(1), times.get(0));
  }

  /** Two rows of four words to a group. The peer is spared building the maps. */
  private void groups(int megabytes) throws Exception {
    ZipfText text = ZipfText.of(ZipfText.LATIN);
    int[] row = {0};
    Path file = input("groups", megabytes, () -> text.words(4, " ") + "\t" + row[0]++ / 2);
    String sums = "count(*), sum(n * (crc32(word) ^ id))";
    List<Timed> times =
        time(
            table(file, "line STRING, id INT"),
            checksum(
                sums,
                "SELECT id, word, count(*) n FROM $t LATERAL VIEW explode(split(line, ' ')) e AS"
                    + " word GROUP BY id, word"),
            checksum(
                sums,
                "SELECT id, word, n FROM (SELECT id, word_counts(line, "
                    + WHITESPACE
                    + ") m FROM $t GROUP BY id) g LATERAL VIEW explode(m) e AS word, n"));
    report("groups", "explode(split())", times.get(1), times.get(0));
  }

  private static String partial(String options) {
    return "SELECT word, sum(n) n FROM (SELECT partial_word_counts(line, %s) FROM $t) p GROUP BY word"
        .formatted(options);
  }

  private static String aggregate(String options) {
    return "SELECT explode(m) AS (word, n) FROM (SELECT word_counts(line, %s) m FROM $t) a"
        .formatted(options);
  }

  private static String checksum(String sums, String counts) {
    return "SELECT " + sums + " FROM (" + counts + ") counts";
  }

  private void report(String name, String peerName, Timed ours, Timed peer) {
    Bench.requireSame(name, ours.result(), peer.result());
    bench.report(name, peerName, ours.seconds(), peer.seconds());
  }

  private List<Timed> time(String table, String... queries) throws Exception {
    execute(
        "DROP TABLE IF EXISTS words_warm",
        "CREATE TABLE words_warm AS SELECT * FROM %s LIMIT %d"
            .formatted(table, table.contains("long_rows") ? 2 : 20_000));
    StringBuilder script = new StringBuilder(Files.readString(Project.path("hql/functions.hql")));
    for (String input : List.of("words_warm", table)) {
      Stream.of(queries).forEach(query -> script.append(query.replace("$t", input) + ";\n"));
    }
    Path file = Files.writeString(Project.path("target/words-bench.hql"), script);
    Run run =
        bench
            .sandbox()
            .hivebase(
                "beeline",
                "--outputformat=tsv2",
                "--showHeader=false",
                "--silent=false",
                "--hivevar",
                "jar=" + bench.sandbox().jar(),
                "-f",
                file.toString())
            .succeeded();
    List<String> results = run.lines().stream().filter(line -> line.matches("[0-9\\[].*")).toList();
    List<String> seconds = SECONDS.matcher(run.err()).results().map(m -> m.group(1)).toList();
    Bench.requireSame(run.out(), 2 * queries.length, results.size());
    return IntStream.range(queries.length, 2 * queries.length)
        .mapToObj(i -> new Timed(results.get(i), Double.parseDouble(seconds.get(i))))
        .toList();
  }

  private Path lines(int megabytes) throws IOException {
    ZipfText text = ZipfText.of(ZipfText.LATIN);
    return input("lines", megabytes, () -> text.words(12, " "));
  }

  private Path distinct(int megabytes) throws IOException {
    Random random = new Random(5);
    return input(
        "distinct",
        megabytes,
        () ->
            random
                .longs(12, 0, 1L << 35)
                .mapToObj(word -> Long.toString(word, 32))
                .collect(Collectors.joining(" ")));
  }

  private Path input(String name, int megabytes, Supplier<String> lines) throws IOException {
    return bench.input(
        "words-" + name + "-" + megabytes + "mb",
        file -> ZipfText.write(file, megabytes * 1_000_000L, lines));
  }

  private String table(Path file) throws Exception {
    return table(file, "line STRING");
  }

  private String table(Path file, String columns) throws Exception {
    String name = file.getFileName().toString().replace('-', '_');
    Path folder = Files.createDirectories(file.resolveSibling(name + ".table"));
    Files.deleteIfExists(folder.resolve("part"));
    Files.createLink(folder.resolve("part"), file);
    execute(
        "DROP TABLE IF EXISTS " + name,
        "CREATE EXTERNAL TABLE %s (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '%s'"
            .formatted(name, columns, folder));
    return name;
  }

  private String hbaseCopy(String table) throws SQLException {
    execute(
        "DROP TABLE IF EXISTS words_hbase",
        "CREATE TABLE words_hbase (k STRING, line STRING) STORED BY"
            + " 'io.hivebase.handler.HivebaseStorageHandler'"
            + " WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:line')",
        "INSERT INTO words_hbase SELECT BLOCK__OFFSET__INSIDE__FILE, line FROM " + table);
    return "words_hbase";
  }

  private void execute(String... statements) throws SQLException {
    try (Connection hive = bench.sandbox().connect()) {
      Sql.execute(hive, "ADD JAR " + bench.sandbox().jar());
      Sql.execute(hive, statements);
    }
  }
}
