package io.hivebase.bench;

import io.hivebase.sandbox.OneAfterTheOther;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.MD5Hash;

/**
 * The small commands as whole processes, each beside what a user would run in its place. The plain
 * programs have the same libraries and collector, but none of the launcher's other options.
 */
final class ToolsBench implements Benchmark {
  private static final String TABLE = "tools_orders";
  private static final String SAMPLE = "10000";

  /** The Hive table maps one more column, which no row has. */
  private static final List<String> COLUMNS = List.of("item", "shop", "price", "day", "note");

  private Bench bench;
  private TestSandbox sandbox;
  private Path scratch;
  private int runs;

  @Override
  public void run(Bench bench) throws Exception {
    this.bench = bench;
    sandbox = bench.sandbox();
    scratch = Project.scratch("tools");
    runs = bench.size(3, 1);
    try {
      if (Stream.of("scan", "scan-limit", "map", "check").anyMatch(bench::wants)) {
        fill(bench.size(1_000_000, 50_000));
        commands();
      }
      if (bench.wants("launcher")) {
        launcher();
      }
      // Two cold starts would take most of a quick run.
      if (bench.size(1, 0) == 1 ? bench.wants("sandbox-start") : bench.named("sandbox-start")) {
        sandboxStart();
      }
    } finally {
      FileUtil.fullyDelete(scratch.toFile());
    }
  }

  private void fill(int rows) throws Exception {
    Path input = bench.input("tools-" + rows + ".tsv", file -> generate(file, rows));
    new RawTables(sandbox.hbase()).create(TABLE, "f");
    String columns = "f:" + String.join(",f:", COLUMNS);
    sandbox
        .hivebase(
            "load", input.toString(), "--hbase-table", TABLE, "--columns=HBASE_ROW_KEY," + columns)
        .succeeded();
    try (Connection hive = sandbox.connect()) {
      Sql.execute(
          hive,
          "DROP TABLE IF EXISTS " + TABLE,
          """
          CREATE EXTERNAL TABLE %s
          (k string, item bigint, shop string, price double, `day` date, note string, coupon string)
          STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
          WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,%s,f:coupon')\
          """
              .formatted(TABLE, columns));
    }
  }

  private static void generate(Path file, int rows) throws IOException {
    SplittableRandom random = new SplittableRandom(808);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int i = 0; i < rows; i++) {
        out.write(Long.toHexString(random.nextLong()) + "\t" + random.nextInt(1_000_000));
        out.write("\tshop" + random.nextInt(500) + "\t" + random.nextInt(100_000) / 4.0);
        out.write("\t2026-0" + random.nextInt(1, 10) + "-" + random.nextInt(10, 29));
        out.write("\tleave at door " + Long.toString(random.nextLong(1L << 50), 36) + "\n");
      }
    }
  }

  private void commands() throws Exception {
    String client = "HBase client program";
    Output digest = file -> MD5Hash.digest(Files.newInputStream(file));
    if (bench.wants("scan")) {
      compare(
          "scan",
          client,
          new Side(sandbox.command("scan", TABLE), 0, digest),
          new Side(plainClient("cells", TABLE), 0, digest));
    }
    if (bench.wants("scan-limit")) {
      compare(
          "scan-limit",
          client,
          new Side(sandbox.command("scan", TABLE, "--limit=10"), 0, Files::readString),
          new Side(plainClient("cells", TABLE, "10"), 0, Files::readString));
    }
    if (bench.wants("map")) {
      // The peer only lists the columns of the first rows, and leaves their types to the reader.
      compare(
          "map",
          client,
          new Side(sandbox.command("map", TABLE), 0, matches("(f:\\w+)")),
          new Side(plainClient("columns", TABLE, SAMPLE), 0, matches("(f:\\w+)")));
    }
    if (bench.wants("check")) {
      // Which columns does the mapping fail to read? The peer shows them as counts of 0.
      String counts =
          String.join(
              ", ",
              Stream.concat(COLUMNS.stream(), Stream.of("coupon"))
                  .map("count(`%1$s`) AS `%1$s`"::formatted)
                  .toList());
      String query =
          "SELECT %s FROM (SELECT * FROM %s LIMIT %s) t".formatted(counts, TABLE, SAMPLE);
      compare(
          "check",
          "stock handler, counts in beeline",
          new Side(sandbox.command("check", TABLE), 1, matches("No sampled row has f:(\\w+)")),
          new Side(
              sandbox.command("beeline", "--outputformat=vertical", "-e", query),
              0,
              matches("(?m)^(\\w+) +0$")));
    }
  }

  /** The peer is the very command that the launcher ends in, so the ratio is at best 1. */
  private void launcher() throws Exception {
    Path java = Files.createDirectory(scratch.resolve("bin")).resolve("java");
    Files.writeString(
        java,
        """
        #!/bin/sh
        [ "$1" = -fullversion ] && exec "$REAL_JAVA" -fullversion
        printf '%s\\n' "$CLASSPATH" "$REAL_JAVA" "$@"
        """);
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    ProcessBuilder echo = sandbox.command("--help");
    echo.environment().put("JAVA_HOME", scratch.toString());
    echo.environment().put("REAL_JAVA", java());
    List<String> words = Run.of(echo).succeeded().lines();
    ProcessBuilder bare = new ProcessBuilder(words.subList(1, words.size()));
    bare.environment().put("CLASSPATH", words.get(0));
    // The difference is small beside the noise.
    runs *= 3;
    compare(
        "launcher",
        "the java command that it runs",
        new Side(sandbox.command("--help"), 0, Files::readString),
        new Side(bare, 0, Files::readString));
  }

  /** From an empty folder until the servers are ready, once each. */
  private void sandboxStart() throws Exception {
    double ours;
    List<String> databases;
    try (TestSandbox fresh = new TestSandbox(scratch.resolve("ours"))) {
      ours = Bench.seconds(() -> fresh.start());
      databases = databases(fresh.url());
    }
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path folder = Files.createDirectory(scratch.resolve("peer"));
    Path agent = Project.path("target/hivebase-sandbox.jar");
    ProcessBuilder servers =
        plainJava(
            "",
            "-javaagent:" + agent,
            "-Xmx4g",
            "-Xms1g",
            "-Djava.net.preferIPv4Stack=true",
            "-Dhivebase.sandbox=" + folder,
            OneAfterTheOther.class.getName(),
            Integer.toString(port));
    servers
        .environment()
        .put(
            "CLASSPATH",
            String.join(
                ":",
                Project.path("conf/sandbox").toString(),
                agent.toString(),
                Project.path("target/test-classes").toString(),
                TestSandbox.getLibraries()));
    Path errors = folder.resolve("errors");
    long start = System.nanoTime();
    Process process = servers.directory(folder.toFile()).redirectError(errors.toFile()).start();
    try (BufferedReader out = process.inputReader()) {
      if (out.lines().noneMatch("ready"::equals)) {
        throw new AssertionError(Files.readString(errors));
      }
      double peers = (System.nanoTime() - start) / 1e9;
      Bench.requireSame(
          "sandbox-start", databases, databases("jdbc:hive2://127.0.0.1:" + port + "/default"));
      bench.report("sandbox-start", "the same servers, one after the other", ours, peers);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  private static List<String> databases(String url) throws Exception {
    // HiveServer2 opens its port on a thread of its own, just after it has started.
    Thread.sleep(500);
    try (Connection hive = DriverManager.getConnection(url, System.getProperty("user.name"), "")) {
      return Sql.query(hive, "SHOW DATABASES");
    }
  }

  /** What of a command's output must agree with the other side's. */
  private interface Output {
    Object read(Path file) throws IOException;
  }

  private record Side(ProcessBuilder command, int exit, Output output) {}

  private static Output matches(String regex) {
    return file -> {
      List<String> all =
          Pattern.compile(regex)
              .matcher(Files.readString(file))
              .results()
              .map(match -> match.group(1))
              .sorted()
              .toList();
      if (all.isEmpty()) {
        throw new AssertionError("No " + regex + " in " + Files.readString(file));
      }
      return all;
    };
  }

  /** Medians of alternating runs, after one of each that is compared and not timed. */
  private void compare(String name, String peer, Side ours, Side peers) throws Exception {
    Path out = scratch.resolve("out");
    time(ours, out);
    Object expected = ours.output.read(out);
    time(peers, out);
    Bench.requireSame(name, expected, peers.output.read(out));
    awaitClassArchive();
    double[][] times = new double[2][runs];
    for (int i = 0; i < runs; i++) {
      times[0][i] = time(ours, out);
      times[1][i] = time(peers, out);
    }
    Arrays.sort(times[0]);
    Arrays.sort(times[1]);
    bench.report(name, peer, times[0][runs / 2], times[1][runs / 2]);
  }

  private double time(Side side, Path out) throws Exception {
    Files.deleteIfExists(out);
    Path errors = scratch.resolve("errors");
    side.command.redirectOutput(out.toFile()).redirectError(errors.toFile());
    return Bench.seconds(() -> {
      Process process = side.command.start();
      process.getOutputStream().close();
      if (process.waitFor() != side.exit) {
        throw new AssertionError(side.command.command() + ": " + Files.readString(errors));
      }
    });
  }

  /** A command's first run leaves the archive to a background process, which must not be timed. */
  private static void awaitClassArchive() throws Exception {
    for (int tries = 0; tries < 150; tries++) {
      try (Stream<Path> files = Files.walk(Project.path("target/class-archive"))) {
        if (files.noneMatch(file -> file.toString().endsWith(".partial"))) {
          return;
        }
      }
      Thread.sleep(200);
    }
  }

  private ProcessBuilder plainClient(String... arguments) throws IOException {
    ProcessBuilder client =
        plainJava(sandbox.folder().resolve("conf").toString(), PlainClients.class.getName());
    client.command().addAll(List.of(arguments));
    return client;
  }

  private ProcessBuilder plainJava(String firstOnClassPath, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(java());
    command.add("@" + Project.path("conf/java17.options"));
    command.add("@" + Project.path("conf/java24.options"));
    command.add("-XX:+UseParallelGC");
    command.add("-Dlog4j.configuration=" + Project.path("conf/log4j.properties").toUri());
    command.add("-Dhivebase.log=" + scratch.resolve("log"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.matches("(HADOOP|HBASE|HIVE|TEZ)_.*"));
    String libraries = Files.readString(Project.path("target/classpath")).strip();
    builder
        .environment()
        .put(
            "CLASSPATH",
            firstOnClassPath + ":" + Project.path("target/test-classes") + ":" + libraries);
    return builder;
  }

  private static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
