package io.hivebase.bench;

import static io.hivebase.bench.LoadShape.mixed;

import io.hivebase.bench.LoadShape.Form;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Whole processes, from a file to a table that answers queries. The peer is ImportTsv with its text
 * mapper and one spill a core, then HBase's bulk-load tool. It reads neither CSV nor cells, so it
 * always gets the same rows as tab-separated text. Each load has a new table of four regions.
 */
final class LoadBench implements Benchmark {
  private static final String TABLE = "bench_load";
  private static final String PEER = "ImportTsv + bulk load";
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private Bench bench;
  private RawTables tables;
  private Path hfiles;
  private Run last;

  /** What the peer took to make the HFiles, and in all, and a digest of its cells. */
  private record Peer(double files, double total, String cells) {}

  @Override
  public void run(Bench given) throws Exception {
    bench = given;
    tables = new RawTables(bench.sandbox().hbase());
    hfiles = Project.scratch("load").resolve("hfiles");
    // Whoever came first would pay for the sandbox's cold start.
    LoadShape small = new LoadShape("small", 1000, "", mixed(7), 10, 1);
    create(small);
    time(List.of("load", "" + small.file(bench, Form.TSV), "--table", TABLE, "--write=hfiles"), "");

    LoadShape main = shape("main", 4_000_000, 7);
    if (Stream.of("text", "csv", "mapreduce").anyMatch(bench::wants)) {
      Peer peer = peer(main);
      compare("text", main, Form.TSV, peer);
      compare("csv", main, Form.CSV, peer);
      if (bench.wants("mapreduce")) {
        double seconds = prepare(main, "");
        bench.sandbox().hivebase("commit", hfiles.toString()).succeeded();
        Bench.requireSame("mapreduce", cellsAndDrop(), peer.cells);
        bench.report("mapreduce", "ImportTsv, to HFiles", seconds, peer.files);
      }
    }
    int side = bench.size(1_000_000, 10_000);
    for (LoadShape shape :
        List.of(
            small,
            shape("narrow", 4_000_000, 1),
            shape("wide", 100_000, 99),
            new LoadShape("sparse", side / 2, "", mixed(99), 10, 0.05),
            new LoadShape("kilobyte", side / 4, "", mixed(1), 1024, 1),
            new LoadShape("prefix", side, "tenant/0001/".repeat(8), mixed(7), 10, 1),
            shape("cells", 1_000_000, 7))) {
      if (bench.wants(shape.name())) {
        compare(
            shape.name(), shape, shape.name().equals("cells") ? Form.CELLS : Form.TSV, peer(shape));
      }
    }
    if (bench.named("tenfold")) {
      double once = prepare(main, "-Xmx1g");
      double tenfold = prepare(shape("main", 40_000_000, 7), "-Xmx1g");
      bench.report("tenfold", "ten times our own run on a tenth", tenfold, 10 * once);
    }
    FileUtil.fullyDelete(hfiles.getParent().toFile());
  }

  private LoadShape shape(String name, int rows, int columns) {
    return new LoadShape(name, bench.size(rows, rows / 100), "", mixed(columns), 10, 1);
  }

  private void compare(String name, LoadShape shape, Form form, Peer peer) throws Exception {
    if (!bench.wants(name)) {
      return;
    }
    List<String> load =
        new ArrayList<>(List.of("load", "" + shape.file(bench, form), "--table", TABLE));
    if (form == Form.CELLS) {
      load.addAll(List.of("--format", "cells"));
    }
    if (shape.filled() < 1) {
      load.add("--null=");
    }
    create(shape);
    double seconds = time(load, "");
    Bench.requireSame(name, cellsAndDrop(), peer.cells);
    bench.report(name, PEER, seconds, peer.total);
  }

  private double prepare(LoadShape shape, String javaOptions) throws Exception {
    String file = shape.file(bench, Form.TSV).toString();
    create(shape);
    double seconds =
        time(
            List.of(
                "load", file, "--table", TABLE, "--engine", "mapreduce", "--prepare", "" + hfiles),
            javaOptions);
    String cells =
        String.format(Locale.ROOT, "(%,d cells)", (long) shape.rows() * shape.types().size());
    Bench.requireSame(shape.name(), last.out().replaceAll("(?s).*(\\(.*cells\\)).*", "$1"), cells);
    return seconds;
  }

  private Peer peer(LoadShape shape) throws Exception {
    Path file = shape.file(bench, Form.TSV);
    long split = Files.size(file) / CORES + 1;
    // The text mapper cannot leave out empty fields, and would write many times the cells.
    String mapper = shape.filled() < 1 ? "TsvImporterMapper" : "TsvImporterTextMapper";
    create(shape);
    double files =
        time(
            List.of(
                "exec",
                "org.apache.hadoop.hbase.mapreduce.ImportTsv",
                "-Dimporttsv.columns=HBASE_ROW_KEY," + shape.hbaseColumns(),
                "-Dimporttsv.mapper.class=org.apache.hadoop.hbase.mapreduce." + mapper,
                "-Dimporttsv.bulk.output=" + hfiles,
                "-Dimporttsv.skip.empty.columns=true",
                "-Dmapreduce.input.fileinputformat.split.minsize=" + split,
                "-Dmapreduce.task.io.sort.mb=" + Math.min(400, 1 + 4 * split / (1 << 20)),
                "-Dmapreduce.local.map.tasks.maximum=" + CORES,
                "-Dmapreduce.local.reduce.tasks.maximum=" + CORES,
                "-Dmapreduce.client.completion.pollinterval=50",
                TABLE,
                file.toString()),
            "");
    double load =
        time(
            List.of("exec", "org.apache.hadoop.hbase.tool.BulkLoadHFilesTool", "" + hfiles, TABLE),
            "");
    return new Peer(files, files + load, cellsAndDrop());
  }

  private double time(List<String> arguments, String javaOptions) throws Exception {
    ProcessBuilder command = bench.sandbox().command(arguments.toArray(String[]::new));
    command.environment().merge("HIVEBASE_OPTS", javaOptions, (a, b) -> a + " " + b);
    return Bench.seconds(() -> last = Run.of(command).succeeded());
  }

  private void create(LoadShape shape) throws Exception {
    FileUtil.fullyDelete(hfiles.toFile());
    tables.drop(TABLE);
    try (Admin admin = tables.hbase().getAdmin();
        Connection hive = bench.sandbox().connect()) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(TableName.valueOf(TABLE))
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of("f"))
              .build(),
          Stream.of("4", "8", "c")
              .map(digit -> Bytes.toBytes(shape.keyPrefix() + digit))
              .toArray(byte[][]::new));
      Sql.execute(
          hive,
          "DROP TABLE IF EXISTS " + TABLE,
          """
          CREATE EXTERNAL TABLE %s (id string, %s)
          STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
          WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,%s')
          """
              .formatted(TABLE, shape.hiveColumns(), shape.hbaseColumns()));
    }
  }

  /** Dropping at once leaves no compaction to run during the next timing. */
  private String cellsAndDrop() throws Exception {
    String cells = tables.digest(TABLE);
    tables.drop(TABLE);
    return cells;
  }
}
