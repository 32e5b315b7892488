package io.hivebase.load.cluster;

import io.hivebase.testing.Project;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;

/** A test's servers in a JVM of their own, which ends when the test's JVM does. */
final class ServerProcess implements Closeable {
  private final Path folder;
  private final Process process;

  /** Runs a main class on the folder, and waits until it has called {@link #serve}. */
  ServerProcess(Class<?> main, Path folder) throws Exception {
    // The servers get our jar only as a real one would.
    this(
        main,
        folder,
        System.getProperty("java.class.path").replaceAll("[^:]*/hivebase\\.jar:", ""));
  }

  ServerProcess(Class<?> main, Path folder, String classPath) throws Exception {
    this.folder = folder;
    Path log = Project.path("target/" + main.getSimpleName() + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "@" + Project.path("conf/java17.options"),
            "@" + Project.path("conf/java24.options"),
            Loopback.option(folder.resolve("loopback")),
            "-javaagent:" + Project.path("target/hivebase-sandbox.jar"),
            "-Dlog4j.configuration=" + Project.path("conf/log4j.properties").toUri(),
            "-Dhivebase.log=" + Project.path("target/servers.log"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xmx1500m",
            "-Dhivebase.home=" + Project.path(""),
            main.getName(),
            folder.toString());
    builder
        .environment()
        .put("CLASSPATH", Files.createDirectory(folder.resolve("conf")) + ":" + classPath);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process =
        builder
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    while (!Files.exists(folder.resolve("ready"))) {
      if (!process.isAlive()) {
        throw new IllegalStateException("The servers did not start: see " + log);
      }
      Thread.sleep(100);
    }
  }

  /** The servers' side: starts them, and ends the JVM if they fail or when the test has gone. */
  static void serve(Path folder, Callable<Configuration> start) {
    try {
      writeSites(folder, start.call());
      Files.createFile(folder.resolve("ready"));
      System.in.readAllBytes();
    } catch (Exception | Error e) {
      e.printStackTrace();
    }
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }

  static void writeSites(Path folder, Configuration settings) throws IOException {
    for (String site : List.of("core", "mapred", "yarn", "hbase")) {
      try (OutputStream out = Files.newOutputStream(folder.resolve("conf/" + site + "-site.xml"))) {
        settings.writeXml(out);
      }
    }
  }

  /** Starts HiveServer2, with the sandbox's settings unless system properties give others. */
  static String startHive(Path folder) throws IOException {
    Files.copy(Project.path("conf/sandbox/hive-site.xml"), folder.resolve("conf/hive-site.xml"));
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    System.setProperty("hive.server2.thrift.port", "" + port);
    HiveServer2 server = new HiveServer2();
    server.init(new HiveConf());
    server.start();
    String url = "jdbc:hive2://localhost:" + port + "/default";
    Files.writeString(folder.resolve("url"), url);
    return url;
  }

  Configuration configuration() {
    Configuration settings = new Configuration();
    settings.addResource(
        new org.apache.hadoop.fs.Path(folder.resolve("conf/hbase-site.xml").toUri()));
    return settings;
  }

  /** A call of bin/hivebase against these servers. */
  ProcessBuilder hivebase(String... arguments) {
    ProcessBuilder builder = new ProcessBuilder(Project.path("bin/hivebase").toString());
    builder.command().addAll(List.of(arguments));
    builder.environment().keySet().removeAll(List.of("HIVEBASE_URL", "HADOOP_CONF_DIR"));
    builder.environment().put("HBASE_CONF_DIR", folder.resolve("conf").toString());
    builder.environment().put("HIVEBASE_LOG", Project.path("target/hivebase.log").toString());
    builder.environment().put("HIVEBASE_OPTS", "-XX:TieredStopAtLevel=1");
    return builder;
  }

  /** As {@link #hivebase}, with a main class of the tests in place of the launcher. */
  ProcessBuilder createJavaCommand(Class<?> main, String... arguments) {
    ProcessBuilder builder = hivebase(arguments);
    builder.command().removeFirst();
    builder
        .command()
        .addAll(
            0,
            List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "@" + Project.path("conf/java17.options"),
                "@" + Project.path("conf/java24.options"),
                "-Dlog4j.configuration=" + Project.path("conf/log4j.properties").toUri(),
                "-Dhivebase.log=" + Project.path("target/hivebase.log"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // The loader's default number of threads.
                "-XX:ActiveProcessorCount=4",
                main.getName()));
    builder
        .environment()
        .put("CLASSPATH", folder.resolve("conf") + ":" + System.getProperty("java.class.path"));
    return builder;
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
    FileUtil.fullyDelete(folder.toFile(), true);
  }
}
