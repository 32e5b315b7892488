package io.hivebase.bench;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.Sql;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/**
 * INSERT INTO ... SELECT * from a text table, through both handlers into identical HBase tables of
 * four regions. Each time is that of a whole beeline process, and only ours runs ADD JAR.
 */
final class InsertBench implements Benchmark {
  private static final String OURS = "io.hivebase.handler.HivebaseStorageHandler";
  private static final String STOCK = "org.apache.hadoop.hive.hbase.HBaseStorageHandler";
  private static final String COLUMNS =
      "k string, name string, city string, age int, score double, visits bigint, active boolean,"
          + " born date, note string";
  private static final String ONE_FAMILY =
      ":key,a:name,a:city,a:age,a:score,a:visits,a:active,a:born,a:note";
  private static final String THREE_FAMILIES =
      ":key,a:name,a:city,a:age,b:score,b:visits,b:active,c:born,c:note";

  private Bench bench;
  private RawTables raw;

  @Override
  public void run(Bench given) throws Exception {
    bench = given;
    raw = new RawTables(bench.sandbox().hbase());
    int million = bench.size(1_000_000, 25_000);
    compare("1-row", 1, 0, ONE_FAMILY, bench.size(11, 3));
    compare("10000-rows", 10_000, 0, ONE_FAMILY, bench.size(11, 3));
    compare("three-families", million, 0, THREE_FAMILIES, 1);
    compare("non-empty", million, million, ONE_FAMILY, 1);
    compare("4M-rows", 4 * million, 0, ONE_FAMILY, 1);
    if (bench.named("40M-rows")) {
      source(40 * million, 1);
      double seconds = insert(OURS, ONE_FAMILY, 40 * million, 0);
      try (Connection hive = bench.sandbox().connect()) {
        Sql.execute(hive, "ADD JAR " + bench.sandbox().jar());
        List<String> count = Sql.query(hive, "SELECT count(*) FROM bench_insert");
        Bench.requireSame("40M-rows", count, List.of(Integer.toString(40 * million)));
      }
      bench.report("40M-rows", seconds);
    }
    raw.drop("bench_insert");
  }

  private void compare(String name, int rows, int earlierRows, String mapping, int runs)
      throws Exception {
    if (!bench.wants(name)) {
      return;
    }
    source(rows, 1);
    if (earlierRows > 0) {
      source(earlierRows, 2);
    }
    double[] ours = new double[runs];
    double[] stock = new double[runs];
    for (int i = 0; i < runs; i++) {
      ours[i] = insert(OURS, mapping, rows, earlierRows);
      String ourCells = raw.digest("bench_insert");
      stock[i] = insert(STOCK, mapping, rows, earlierRows);
      Bench.requireSame(name, ourCells, raw.digest("bench_insert"));
    }
    Arrays.sort(ours);
    Arrays.sort(stock);
    bench.report(name, "stock handler", ours[runs / 2], stock[runs / 2]);
  }

  private double insert(String handler, String mapping, int rows, int earlierRows)
      throws Exception {
    createHBaseTable(mapping.equals(ONE_FAMILY) ? "a" : "abc");
    if (earlierRows > 0) {
      map(OURS, mapping);
      sql("INSERT INTO bench_insert SELECT * FROM " + sourceName(earlierRows, 2));
    }
    map(handler, mapping);
    String script =
        (handler.equals(OURS) ? "ADD JAR " + bench.sandbox().jar() + "; " : "")
            + "INSERT INTO bench_insert SELECT * FROM "
            + sourceName(rows, 1);
    return Bench.seconds(() -> bench.sandbox().hivebase("beeline", "-e", script).succeeded());
  }

  private void createHBaseTable(String families) throws IOException {
    raw.drop("bench_insert");
    TableDescriptorBuilder table =
        TableDescriptorBuilder.newBuilder(TableName.valueOf("bench_insert"));
    for (String family : families.split("")) {
      table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family));
    }
    try (Admin admin = raw.hbase().getAdmin()) {
      admin.createTable(table.build(), new byte[][] {{'4'}, {'8'}, {'c'}});
    }
  }

  private void map(String handler, String mapping) throws Exception {
    sql(
        "DROP TABLE IF EXISTS bench_insert",
        ("CREATE EXTERNAL TABLE bench_insert (%s) STORED BY '%s'"
                + " WITH SERDEPROPERTIES ('hbase.columns.mapping'='%s')")
            .formatted(COLUMNS, handler, mapping));
  }

  private static String sourceName(int rows, int seed) {
    return "insert_source_" + rows + "_" + seed;
  }

  private void source(int rows, int seed) throws Exception {
    String name = sourceName(rows, seed);
    Path folder = bench.input(name, made -> writeRows(Files.createDirectories(made), rows, seed));
    sql(
        "DROP TABLE IF EXISTS " + name,
        ("CREATE EXTERNAL TABLE %s (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'"
                + " LOCATION '%s'")
            .formatted(name, COLUMNS, folder.toUri()));
  }

  private static void writeRows(Path folder, int rows, int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    try (Writer out = Files.newBufferedWriter(folder.resolve("rows.tsv"))) {
      for (int i = 0; i < rows; i++) {
        out.write(
            String.join(
                    "\t",
                    HexFormat.of().toHexDigits(random.nextLong()),
                    "user" + random.nextInt(1_000_000),
                    "city" + random.nextInt(500),
                    Integer.toString(random.nextInt(100)),
                    Double.toString(random.nextInt(100_000) / 100.0),
                    Integer.toString(random.nextInt(1_000_000_000)),
                    Boolean.toString(random.nextBoolean()),
                    LocalDate.ofEpochDay(random.nextInt(20_000)).toString(),
                    Long.toString(random.nextLong() >>> 1, 36))
                + "\n");
      }
    }
  }

  private void sql(String... statements) throws Exception {
    try (Connection hive = bench.sandbox().connect()) {
      Sql.execute(hive, "ADD JAR " + bench.sandbox().jar());
      Sql.execute(hive, statements);
    }
  }
}
