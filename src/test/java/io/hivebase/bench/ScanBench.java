package io.hivebase.bench;

import io.hivebase.testing.Run;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Whole queries through beeline, with both handlers over one HBase table. Times are the medians of
 * those that beeline prints. Each side first warms up on a small table.
 */
final class ScanBench implements Benchmark {
  private static final String OURS = "io.hivebase.handler.HivebaseStorageHandler";
  private static final String STOCK = "org.apache.hadoop.hive.hbase.HBaseStorageHandler";
  private static final Pattern SECONDS = Pattern.compile("rows? selected \\(([0-9.]+) seconds\\)");
  private static final String END = "end-of-result";

  /** Ends the name of a case in which ours may not read a live table's files. */
  private static final String SERVERS = "-servers";

  private static final List<String> FULL_SCANS =
      List.of(
          "group-by",
          "count",
          "all-columns",
          "sparse",
          "family-map",
          "wide-two-columns",
          "wide-all-columns");
  private static final int WARM_UPS = 3;
  private static final int WARM_UP_ROWS = 50_000;
  private static final String GROUP_BY = "SELECT c2, c5, count(*) FROM scanned GROUP BY c2, c5";

  /** An HBase table: its columns c1, c2 and so on are in the family f. */
  private record Shape(
      String name, List<String> types, Function<SplittableRandom, String> values) {}

  private static final Shape EVENTS =
      new Shape(
          "events",
          List.of("int", "string", "bigint", "string", "int", "double", "string"),
          random ->
              String.join(
                  "\t",
                  "" + random.nextInt(100_000),
                  "country" + random.nextInt(30),
                  "" + random.nextLong(10_000_000_000L),
                  "user" + random.nextInt(100_000),
                  "" + random.nextInt(24),
                  "" + random.nextInt(40_000) / 4.0,
                  "/page/" + Long.toHexString(random.nextLong())));

  /** The stock handler loses rows that lack the selected cells, so c1 is always there. */
  private static final Shape SPARSE = integers("sparse", 20, 0.1);

  private static final Shape WIDE = integers("wide", 100, 1);

  private record Timed(List<String> rows, double seconds) {}

  private record Case(String name, Shape shape, int rows, int runs, String query) {
    /** What the stock handler runs for this case. Cases that differ only for ours share it. */
    Case forStock() {
      String plain = name.equals("snapshot") ? "group-by" : name.replace(SERVERS, "");
      return new Case(plain, shape, rows, runs, query);
    }
  }

  private final List<Case> cases = new ArrayList<>();
  private Bench bench;

  private static Shape integers(String name, int columns, double filled) {
    return new Shape(
        name,
        IntStream.range(0, columns).mapToObj(i -> "int").toList(),
        random ->
            IntStream.range(0, columns)
                .mapToObj(
                    i -> i == 0 || random.nextDouble() < filled ? "" + random.nextInt(1000) : "")
                .collect(Collectors.joining("\t")));
  }

  @Override
  public void run(Bench bench) throws Exception {
    this.bench = bench;
    int rows = bench.size(4_000_000, 100_000);
    add("group-by", EVENTS, rows, 3, GROUP_BY);
    add("count", EVENTS, rows, 3, "SELECT count(*) FROM scanned");
    add(
        "all-columns",
        EVENTS,
        rows,
        3,
        "SELECT max(k), sum(c1), max(c2), sum(c3), max(c4), sum(c5), sum(c6), max(c7) FROM scanned");
    add("snapshot", EVENTS, rows, 3, GROUP_BY);
    String keys =
        IntStream.rangeClosed(1, 10)
            .mapToObj(i -> "'" + key(i) + "'")
            .collect(Collectors.joining(", "));
    add("key-in", EVENTS, rows, 3, "SELECT * FROM scanned WHERE k IN (" + keys + ")");
    add(
        "key-between",
        EVENTS,
        rows,
        3,
        "SELECT * FROM scanned WHERE k BETWEEN '7a000' AND '7a010'");
    add(
        "key-or",
        EVENTS,
        rows,
        3,
        "SELECT * FROM scanned WHERE k = '" + key(1) + "' OR k >= 'ffff0'");
    add("key-like", EVENTS, rows, 3, "SELECT * FROM scanned WHERE k LIKE 'abcd%'");
    add("value-string", EVENTS, rows, 3, "SELECT * FROM scanned WHERE c4 = 'user5'");
    String inFirstRow = EVENTS.values.apply(new SplittableRandom(1)).split("\t")[0];
    add("value-int", EVENTS, rows, 3, "SELECT * FROM scanned WHERE c1 = " + inFirstRow);
    add("single-key", EVENTS, rows, 21, "SELECT * FROM scanned WHERE k = '" + key(7) + "'");
    add("ten-rows", EVENTS, 10, 21, "SELECT * FROM scanned");
    add("ten-rows-count", EVENTS, 10, 9, "SELECT count(*) FROM scanned");
    add("sparse", SPARSE, rows / 4, 3, "SELECT count(*), sum(c1), sum(c9) FROM scanned");
    add("family-map", SPARSE, rows / 4, 3, "SELECT sum(size(m)), sum(m['c9']) FROM scanned");
    add("wide-two-columns", WIDE, rows / 20, 3, "SELECT sum(c7), sum(c60) FROM scanned");
    String all =
        IntStream.rangeClosed(1, 100)
            .mapToObj(i -> "sum(c" + i + ")")
            .collect(Collectors.joining(", "));
    add("wide-all-columns", WIDE, rows / 20, 3, "SELECT " + all + " FROM scanned");
    if (cases.isEmpty()) {
      return;
    }
    List<Case> distinct = cases.stream().map(Case::forStock).distinct().toList();
    List<Timed> ours = time(OURS, cases);
    if (bench.skipsPeers()) {
      for (int i = 0; i < cases.size(); i++) {
        bench.reportWithHash(cases.get(i).name, ours.get(i).rows, ours.get(i).seconds);
      }
      return;
    }
    List<Timed> peers = time(STOCK, distinct);
    for (int i = 0; i < cases.size(); i++) {
      String name = cases.get(i).name;
      Timed stock = peers.get(distinct.indexOf(cases.get(i).forStock()));
      Bench.requireSame(name + ": any rows", true, !stock.rows.isEmpty());
      Bench.requireSame(name, ours.get(i).rows, stock.rows);
      bench.report(name, "HBaseStorageHandler", ours.get(i).seconds, stock.seconds);
    }
  }

  private void add(String name, Shape shape, int rows, int runs, String query) {
    if (bench.wants(name)) {
      cases.add(new Case(name, shape, rows, bench.size(runs, 1), query));
    }
    if (FULL_SCANS.contains(name)) {
      add(name + SERVERS, shape, rows, runs, query);
    }
  }

  /** Runs all cases in one beeline. Each gives its last run's rows and the median of its times. */
  private List<Timed> time(String handler, List<Case> cases) throws IOException {
    StringBuilder script = new StringBuilder("ADD JAR " + bench.sandbox().jar() + ";\n");
    int warmUps = bench.size(WARM_UPS, 0);
    for (Case each : cases) {
      for (int run = -warmUps; run < each.runs; run++) {
        if (run == -warmUps || run == 0) {
          String table = table(each.shape, run < 0 ? Math.min(each.rows, WARM_UP_ROWS) : each.rows);
          script.append(map(handler, table, each.shape, each.name.startsWith("family-map")));
          if (handler.equals(OURS)) {
            String snapshot = each.name.equals("snapshot") ? table : "";
            script.append("SET hive.hbase.snapshot.name=").append(snapshot).append(";\n");
            String route = each.name.endsWith(SERVERS) ? "servers" : "auto";
            script.append("SET hivebase.read=").append(route).append(";\n");
          }
        }
        script.append(each.query).append(";\nSELECT '" + END + "';\n");
      }
    }
    Path file = Files.writeString(Files.createTempFile("scan", ".hql"), script);
    Run beeline =
        bench
            .sandbox()
            .hivebase("beeline", "--outputformat=tsv2", "--showHeader=false", "-f", file.toString())
            .succeeded();
    Files.delete(file);
    List<Double> printed =
        SECONDS
            .matcher(beeline.err())
            .results()
            .map(time -> Double.valueOf(time.group(1)))
            .toList();
    // Every second time is that of the query that ends a result.
    List<Double> times =
        IntStream.range(0, printed.size() / 2).mapToObj(i -> printed.get(2 * i)).toList();
    String[] results = beeline.out().split("(?m)^" + END + "$");
    List<Timed> timed = new ArrayList<>();
    int done = 0;
    for (Case each : cases) {
      done += warmUps + each.runs;
      timed.add(
          new Timed(
              results[done - 1].lines().filter(line -> !line.isBlank()).sorted().toList(),
              times.subList(done - each.runs, done).stream().sorted().toList().get(each.runs / 2)));
    }
    return timed;
  }

  private static String map(String handler, String table, Shape shape, boolean asMap) {
    String columns =
        IntStream.range(0, shape.types.size())
            .mapToObj(i -> "c" + (i + 1) + " " + shape.types.get(i))
            .collect(Collectors.joining(", "));
    return ("DROP TABLE IF EXISTS scanned;%nCREATE EXTERNAL TABLE scanned (k string, %s) STORED BY '%s'"
            + " WITH SERDEPROPERTIES ('hbase.columns.mapping'=':key,%s')"
            + " TBLPROPERTIES ('hbase.table.name'='%s');%n")
        .formatted(
            asMap ? "m map<string,int>" : columns, handler, asMap ? "f:" : cells(shape), table);
  }

  private static String cells(Shape shape) {
    return IntStream.rangeClosed(1, shape.types.size())
        .mapToObj(i -> "f:c" + i)
        .collect(Collectors.joining(","));
  }

  /** A table of four regions and its snapshot, which have one name. Later cases use them again. */
  private String table(Shape shape, int rows) throws IOException {
    String name = "scan_" + shape.name + "_" + rows;
    try (Admin admin = bench.sandbox().hbase().getAdmin()) {
      if (admin.listSnapshots(Pattern.compile(name)).isEmpty()) {
        admin.createTable(
            TableDescriptorBuilder.newBuilder(TableName.valueOf(name))
                .setColumnFamily(ColumnFamilyDescriptorBuilder.of("f"))
                .build(),
            Bytes.toByteArrays(new String[] {"4", "8", "c"}));
        Path file = bench.input(name + ".tsv", path -> write(path, shape, rows));
        bench
            .sandbox()
            .hivebase(
                "load",
                file.toString(),
                "--hbase-table",
                name,
                "--columns",
                "HBASE_ROW_KEY," + cells(shape),
                "--no-header",
                "--null=")
            .succeeded();
        admin.snapshot(name, TableName.valueOf(name));
      }
    }
    return name;
  }

  private static void write(Path file, Shape shape, int rows) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      for (int row = 1; row <= rows; row++) {
        out.append(key(row)).append('\t').append(shape.values.apply(random)).append('\n');
      }
    }
  }

  /** Multiplying by an odd number scatters the keys and repeats none. */
  private static String key(long row) {
    return HexFormat.of().toHexDigits(row * 0x9E3779B97F4A7C15L);
  }
}
