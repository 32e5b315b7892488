package io.hivebase.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** A real sandbox process, driven through bin/hivebase as users drive it. */
public final class TestSandbox implements AutoCloseable {
  private static TestSandbox shared;

  private final Path folder;
  private Connection hbase;

  public TestSandbox(Path folder) {
    this.folder = folder;
  }

  /**
   * The running sandbox that all tests of this JVM share. It is new and goes with the JVM, unless
   * HIVEBASE_TEST_SANDBOX names one to use and to leave running.
   */
  public static synchronized TestSandbox shared() {
    if (shared == null) {
      String kept = System.getenv("HIVEBASE_TEST_SANDBOX");
      TestSandbox sandbox =
          new TestSandbox(kept == null ? Project.scratch("sandbox") : Path.of(kept));
      if (kept == null) {
        Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
      }
      sandbox.start();
      shared = sandbox;
    }
    return shared;
  }

  /** Starts it with the Hive under test. */
  public Run start() {
    return hivebase("sandbox", "start", "--hive", String.valueOf(getHiveVersion())).succeeded();
  }

  /** The class path of the servers of the Hive under test. */
  public static String getLibraries() throws IOException {
    String file = getHiveVersion() == 4 ? "target/classpath-hive4" : "target/classpath";
    return Files.readString(Project.path(file)).strip();
  }

  /** The major version of the Hive under test. */
  public static int getHiveVersion() {
    return Integer.getInteger("hivebase.test.hive", 4);
  }

  public Path folder() {
    return folder;
  }

  /** Runs bin/hivebase against this sandbox, and waits. */
  public Run hivebase(String... arguments) {
    return Run.of(command(arguments));
  }

  /** The same call, for tests that change its environment or kill it. */
  public ProcessBuilder command(String... arguments) {
    ProcessBuilder builder = new ProcessBuilder(Project.path("bin/hivebase").toString());
    builder.command().addAll(List.of(arguments));
    Map<String, String> environment = builder.environment();
    environment.keySet().removeAll(List.of("HIVEBASE_URL", "HADOOP_CONF_DIR", "HBASE_CONF_DIR"));
    environment.put("HIVEBASE_SANDBOX", folder.toString());
    environment.put("HIVEBASE_LOG", Project.path("target/hivebase.log").toString());
    return builder;
  }

  public String url() {
    return read("url");
  }

  public ProcessHandle process() {
    return ProcessHandle.of(Long.parseLong(read("pid"))).orElseThrow();
  }

  /** A new connection, with no jar added. */
  public java.sql.Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), System.getProperty("user.name"), "");
  }

  /** What follows ADD JAR. */
  public String jar() {
    return folder.resolve("lib/hivebase.jar").toString();
  }

  public Configuration configuration() {
    return SandboxSettings.read(folder.resolve("conf"));
  }

  /** Shared: do not close it. */
  public synchronized Connection hbase() {
    try {
      if (hbase == null) {
        hbase = ConnectionFactory.createConnection(configuration());
      }
      return hbase;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills the process and deletes its data. */
  @Override
  public void close() {
    if (Files.exists(folder.resolve("pid"))) {
      ProcessHandle.of(Long.parseLong(read("pid")))
          .ifPresent(process -> {
            process.destroyForcibly();
            process.onExit().join();
          });
    }
    FileUtil.fullyDelete(folder.toFile());
  }

  private String read(String file) {
    try {
      return Files.readString(folder.resolve(file)).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
