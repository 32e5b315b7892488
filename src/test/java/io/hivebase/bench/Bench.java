package io.hivebase.bench;

import io.hivebase.testing.Project;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Runs benchmarks in one sandbox, and prints one table of ours, the peer and the ratio. */
public final class Bench {
  private static final List<String> NAMES =
      List.of("load", "words", "scan", "insert", "jobs", "tools", "native");

  /** Work to time. */
  interface Work {
    void run() throws Exception;
  }

  /** Writes an input file. */
  interface Generator {
    void writeTo(Path file) throws IOException;
  }

  private final boolean quick;
  private final boolean skipsPeers;
  private final List<String> cases;
  private String benchmark;

  private Bench(boolean quick, boolean skipsPeers, List<String> cases) {
    this.skipsPeers = skipsPeers;
    this.quick = quick;
    this.cases = cases;
  }

  public static void main(String[] arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    boolean quick = words.remove("--quick");
    boolean skipsPeers = words.remove("--no-peers");
    String hiveVersion = removeOption(words, "--hive", "3");
    if (!hiveVersion.matches("[34]") || (!words.isEmpty() && !NAMES.contains(words.get(0)))) {
      System.err.println(
          "Usage: bin/bench [--quick] [--hive 3|4] [--no-peers] ["
              + String.join("|", NAMES)
              + " [CASE...]]");
      System.exit(2);
    }
    System.setProperty("hivebase.test.hive", hiveVersion);
    List<String> names = words.isEmpty() ? NAMES : List.of(words.remove(0));
    System.out.println("| Benchmark | Case | Peer | hivebase (s) | Peer (s) | Ratio |");
    System.out.println("|---|---|---|--:|--:|--:|");
    int status = 0;
    try {
      Bench bench = new Bench(quick, skipsPeers, words);
      for (String name : names) {
        bench.benchmark = name;
        String type = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "Bench";
        Class.forName("io.hivebase.bench." + type)
            .asSubclass(Benchmark.class)
            .getDeclaredConstructor()
            .newInstance()
            .run(bench);
      }
    } catch (Throwable failure) {
      failure.printStackTrace();
      status = 1;
    }
    System.exit(status);
  }

  /** Removes an option and its value from the arguments, and returns the value. */
  private static String removeOption(List<String> arguments, String name, String defaultValue) {
    int index = arguments.indexOf(name);
    if (index < 0) {
      return defaultValue;
    }
    arguments.remove(index);
    return index < arguments.size() ? arguments.remove(index) : "";
  }

  TestSandbox sandbox() {
    return TestSandbox.shared();
  }

  /** The full size of an input, or the small one under --quick. */
  int size(int full, int small) {
    return quick ? small : full;
  }

  /** Whether to run a case: it was named, or none was. */
  boolean wants(String name) {
    return cases.isEmpty() || named(name);
  }

  /** For cases too long to run unless they are named. */
  boolean named(String name) {
    return cases.contains(name);
  }

  /** A generated file, kept between runs: its name must say all that shapes it. */
  Path input(String name, Generator generator) throws IOException {
    Path file = Files.createDirectories(Project.path("target/bench-input")).resolve(name);
    if (!Files.exists(file)) {
      Path partial = file.resolveSibling(name + ".partial");
      generator.writeTo(partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }

  static double seconds(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  static double medianSeconds(int runs, Work work) throws Exception {
    double[] times = new double[runs];
    for (int i = 0; i < runs; i++) {
      times[i] = seconds(work);
    }
    Arrays.sort(times);
    return times[runs / 2];
  }

  static void requireSame(String name, Object ours, Object peers) {
    if (!Objects.equals(ours, peers)) {
      throw new AssertionError(
          "%s: the outputs differ:%n%.500s%n%.500s".formatted(name, ours, peers));
    }
  }

  /** Whether scan and jobs time only hivebase, to compare two Hive versions. */
  boolean skipsPeers() {
    return skipsPeers;
  }

  /** For a case whose peer was skipped. The hashes of two runs must be equal. */
  void reportWithHash(String name, Object result, double seconds) {
    report("%s (result %08x)".formatted(name, result.toString().hashCode()), seconds);
  }

  /** For a case that has no peer. */
  void report(String name, double seconds) {
    System.out.printf(Locale.ROOT, "| %s | %s | none | %.3f | | |%n", benchmark, name, seconds);
  }

  void report(String name, String peer, double ourSeconds, double peerSeconds) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %.3f | %.3f | %.1fx |%n",
        benchmark,
        name,
        peer,
        ourSeconds,
        peerSeconds,
        peerSeconds / ourSeconds);
  }
}
