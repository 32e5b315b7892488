package io.hivebase.bench;

import io.hivebase.script.Script;
import io.hivebase.script.Statement;
import io.hivebase.testing.Exports;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Sql;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.CompactionState;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The shipped job scripts beside the faster of plain HQL on the stock handler and a tutorial's
 * MapReduce job. No side pays for starting a JVM. Each runs twice, and its better time counts.
 */
final class JobsBench implements Benchmark {
  private static final String RESULT = "job_result";

  private final Random random = new Random(8);
  private final Path output = Project.path("target/bench-output");
  private Bench bench;
  private RawTables raw;
  private TutorialJobs tutorial;

  @Override
  public void run(Bench bench) throws Exception {
    this.bench = bench;
    raw = new RawTables(bench.sandbox().hbase());
    tutorial = new TutorialJobs(bench.sandbox().configuration());
    if (bench.wants("hbase-words")) {
      hbaseWords();
    }
    if (bench.wants("file-words")) {
      fileWords();
    }
    if (bench.wants("visits")) {
      visits();
    }
    if (bench.wants("sums")) {
      sums();
    }
    if (bench.wants("exports")) {
      exports();
    }
  }

  private void hbaseWords() throws Exception {
    load(
        "job_words",
        bench.size(6_000_000, 50_000),
        i -> "%08x\tf:word\t%s".formatted(i * 0x9E3779B1, word()));
    intoTable(
        "hbase-words",
        script(
            "count-hbase-words", "source=job_words", "family=f", "result=" + RESULT, "column=f:n"),
        hql(
            stock("job_src", "k STRING, cells MAP<STRING, STRING>", ":key,f:", "job_words"),
            stock("job_dst", "k STRING, n BIGINT", ":key,f:n", RESULT),
            "INSERT INTO job_dst SELECT w, count(*) FROM (SELECT explode(map_values(cells)) AS w FROM job_src) t GROUP BY w"),
        () -> tutorial.countCells("job_words", RESULT));
  }

  private void fileWords() throws Exception {
    Path folder =
        folder(
            "job-words",
            bench.size(8_000_000, 50_000),
            i -> String.join(",", word(), word(), word(), word(), word(), word(), word(), word()));
    intoTable(
        "file-words",
        script("count-file-words", "input=" + folder, "result=" + RESULT, "column=f:n"),
        hql(
            "CREATE EXTERNAL TABLE job_src (line STRING) LOCATION '" + folder + "'",
            stock("job_dst", "k STRING, n BIGINT", ":key,f:n", RESULT),
            "INSERT INTO job_dst SELECT w, count(*) FROM (SELECT explode(split(line, ',')) AS w FROM job_src) t GROUP BY w"),
        () -> tutorial.countFiles(folder, RESULT));
  }

  private void visits() throws Exception {
    load(
        "job_visits",
        bench.size(6_000_000, 50_000),
        i ->
            Bytes.toStringBinary(Bytes.toBytes((1L + random.nextInt(100)) << 32 | i))
                + "\tf:page\t/a.html");
    intoTable(
        "visits",
        script(
            "count-visits",
            "source=job_visits",
            "source_column=f:page",
            "result=" + RESULT,
            "column=f:n"),
        hql(
            stock("job_src", "k BINARY, page STRING", ":key#b,f:page", "job_visits"),
            stock("job_dst", "k BINARY, n INT", ":key#b,f:n#b", RESULT),
            "INSERT INTO job_dst SELECT substr(k, 1, 4), count(*) FROM job_src GROUP BY substr(k, 1, 4)"),
        () -> tutorial.countUsers("job_visits", RESULT));
  }

  private void sums() throws Exception {
    Path folder =
        folder(
            "job-sums",
            bench.size(32_000_000, 50_000),
            i ->
                "2026-01-"
                    + (10 + random.nextInt(20))
                    + " /page"
                    + zipf(2000)
                    + ".html "
                    + random.nextInt(1 << 20));
    intoTable(
        "sums",
        script("sum-by-key", "input=" + folder, "result=" + RESULT, "column=f:n"),
        hql(
            "CREATE EXTERNAL TABLE job_src (a STRING, b STRING, n BIGINT)"
                + " ROW FORMAT DELIMITED FIELDS TERMINATED BY ' ' LOCATION '"
                + folder
                + "'",
            stock("job_dst", "k STRING, n BIGINT", ":key,f:n", RESULT),
            "INSERT INTO job_dst SELECT concat(a, '_', b), sum(n) FROM job_src GROUP BY a, b"),
        () -> tutorial.sumByKey(folder, RESULT));
  }

  private void exports() throws Exception {
    String[] columns = {"name", "gender", "rhythm"};
    load(
        "job_music",
        bench.size(18_000_000, 60_000),
        i -> "%08x_song\tf:%s\t%s".formatted(i / 3 * 0x9E3779B1, columns[i % 3], word()));
    String source =
        stock(
            "job_src", "k STRING, name STRING, gender STRING", ":key,f:name,f:gender", "job_music");
    Path column = output.resolve("column");
    compare(
        "export-column",
        () -> {},
        () -> Exports.digest(column),
        script("export-column", "source=job_music", "column=f:name", "output=" + output),
        hql(source, "INSERT OVERWRITE DIRECTORY '" + column + "' SELECT name FROM job_src"),
        () -> tutorial.exportColumn("job_music", column));
    Path cells = output.resolve("cells");
    compare(
        "export-cells",
        () -> {},
        () -> Exports.digest(cells),
        script(
            "export-cells",
            "source=job_music",
            "family=f",
            "qualifiers=name,gender",
            "output=" + output),
        hql(
            source,
            "INSERT OVERWRITE DIRECTORY '"
                + cells
                + "' ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'"
                + " SELECT stack(2, k, 'f', 'name', name, k, 'f', 'gender', gender) FROM job_src"),
        () -> tutorial.exportCells("job_music", cells));
  }

  private void intoTable(String name, Bench.Work... sides) throws Exception {
    compare(name, () -> raw.create(RESULT, "f"), () -> raw.digest(RESULT), sides);
  }

  /** The sides are ours, HQL and MapReduce. */
  private void compare(String name, Bench.Work reset, Callable<Object> result, Bench.Work... sides)
      throws Exception {
    double[] best = new double[sides.length];
    Object ours = null;
    for (int side = 0; side < sides.length; side++) {
      best[side] = Double.MAX_VALUE;
      for (int round = 0; round < bench.size(2, 1); round++) {
        reset.run();
        hql("DROP TABLE IF EXISTS job_src", "DROP TABLE IF EXISTS job_dst").run();
        best[side] = Math.min(best[side], Bench.seconds(sides[side]));
      }
      ours = side == 0 ? result.call() : ours;
      if (bench.skipsPeers()) {
        bench.reportWithHash(name, ours, best[0]);
        return;
      }
      Bench.requireSame(name, ours, side == 0 ? ours : result.call());
    }
    bench.report(
        name, best[1] < best[2] ? "stock HQL" : "MapReduce", best[0], Math.min(best[1], best[2]));
  }

  private Bench.Work script(String name, String... variables) throws IOException {
    Script script = new Script(name, Files.readString(Project.path("hql/jobs/" + name + ".hql")));
    Map<String, String> values = new HashMap<>(script.defaults());
    values.put("jar", bench.sandbox().jar());
    for (String variable : variables) {
      values.put(variable.split("=")[0], variable.split("=")[1]);
    }
    return hql(
        script.fill(values, path -> path).stream().map(Statement::text).toArray(String[]::new));
  }

  private Bench.Work hql(String... statements) {
    return () -> {
      try (Connection hive = bench.sandbox().connect()) {
        Sql.execute(hive, statements);
      }
    };
  }

  private static String stock(String table, String columns, String mapping, String hbaseTable) {
    return """
    CREATE EXTERNAL TABLE %s (%s) STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
    WITH SERDEPROPERTIES ('hbase.columns.mapping' = '%s') TBLPROPERTIES ('hbase.table.name' = '%s')\
    """
        .formatted(table, columns, mapping, hbaseTable);
  }

  private void load(String table, int cells, IntFunction<String> line) throws Exception {
    raw.create(table, "f");
    String folder = folder(table, cells, line).toString();
    bench
        .sandbox()
        .hivebase("load", folder, "--format=cells", "--hbase-table=" + table)
        .succeeded();
    settle(TableName.valueOf(table));
  }

  /** HBase compacts a large load, which would take a core from whichever side ran first. */
  private void settle(TableName table) throws Exception {
    try (Admin admin = raw.hbase().getAdmin()) {
      do {
        Thread.sleep(bench.size(1000, 0));
      } while (admin.getCompactionState(table) != CompactionState.NONE);
      // Clears the replaced files away, as HBase would within two minutes.
      admin.disableTable(table);
      admin.enableTable(table);
    }
  }

  private Path folder(String name, int lines, IntFunction<String> line) throws IOException {
    return bench.input(
        name + "-" + lines,
        folder -> {
          try (BufferedWriter out =
              Files.newBufferedWriter(Files.createDirectories(folder).resolve("part"))) {
            for (int i = 0; i < lines; i++) {
              out.write(line.apply(i));
              out.newLine();
            }
          }
        });
  }

  private String word() {
    return Integer.toString(zipf(50_000) * 7919, 36);
  }

  private int zipf(int ranks) {
    return (int) Math.pow(ranks, random.nextDouble());
  }
}
