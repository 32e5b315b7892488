package io.hivebase.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.ipc.NettyRpcClientConfigHelper;
import org.jspecify.annotations.Nullable;

/** The cluster or the sandbox that a command works on. */
final class Target {
  private final HiveServer hive;
  private final List<Path> siteFolders;
  private final Overrides overrides;
  private final @Nullable String namedJar;
  private final @Nullable SandboxFolder sandbox;
  private @Nullable Configuration configuration;

  Target(
      HiveServer hive,
      List<Path> siteFolders,
      Overrides overrides,
      @Nullable String namedJar,
      @Nullable SandboxFolder sandbox)
      throws IOException {
    this.hive = hive;
    this.siteFolders = siteFolders;
    this.overrides = overrides;
    this.namedJar = namedJar;
    this.sandbox = sandbox;
    SiteFiles.use(siteFolders);
  }

  /** The settings of Hadoop and HBase. */
  synchronized Configuration configuration() {
    if (configuration == null) {
      configuration = overrides.applyTo(SiteFiles.read());
      // The shared event loop outlives its connections, and the JVM waits 300 ms for it at exit.
      NettyRpcClientConfigHelper.createEventLoopPerClient(configuration);
    }
    return configuration;
  }

  /** The same settings, as folders for another program's class path. */
  List<Path> siteFolders() throws IOException {
    return overrides.isEmpty()
        ? siteFolders
        : Collections.singletonList(SiteFiles.write(configuration()));
  }

  HiveServer hive() {
    return hive;
  }

  /** The -D settings as arguments for beeline. */
  List<String> hiveSettings() {
    List<String> arguments = new ArrayList<>();
    overrides
        .settings()
        .forEach((k, v) -> Collections.addAll(arguments, "--hiveconf", k + "=" + v));
    return arguments;
  }

  java.sql.Connection connectHive() throws InterruptedException {
    return hive.connect(new Properties());
  }

  Connection connectHBase() throws IOException, InterruptedException {
    return sandbox != null
        ? ConnectionFactory.createConnection(configuration())
        : ClusterHBase.connect(configuration());
  }

  /** What follows ADD JAR, or nothing where the jar is preinstalled. */
  Optional<String> jar() throws IOException {
    if (namedJar != null) {
      return Optional.of(namedJar).filter(jar -> !jar.equals("preinstalled"));
    }
    return Optional.of(
        sandbox != null
            ? ServerJar.onThisMachine(sandbox.copyOf("hivebase.jar"))
            : ServerJar.publish(configuration(), hive));
  }

  /** Lets a connection use tables of our handler. */
  void addJar(java.sql.Connection connection) throws IOException, SQLException {
    Optional<String> jar = jar();
    if (jar.isPresent()) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("ADD JAR " + jar.get());
      }
    }
  }

  /** A path as Hive must be given it. The sandbox shares our files, but not our working folder. */
  String absolute(String path) {
    return sandbox == null || path.matches("\\w+:/.*")
        ? path
        : Paths.get(path).toAbsolutePath().normalize().toString();
  }

  @Override
  public String toString() {
    return hive.isNamed() ? hive.address() : configuration().get(HConstants.ZOOKEEPER_QUORUM);
  }
}
