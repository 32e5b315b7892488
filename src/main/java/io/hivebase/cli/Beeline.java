package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.compat.HiveVersion;
import io.hivebase.script.Statement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.hive.beeline.BeeLine;
import org.apache.hive.jdbc.HiveDriver;
import org.jspecify.annotations.Nullable;

/**
 * The real beeline, in this process. It connects through our driver, so that it never holds the
 * password, and so that we learn of a failed connection: by itself it would exit 0.
 */
final class Beeline {
  private final HiveServer server;
  private @Nullable HivebaseException failure;

  Beeline(HiveServer server) {
    this.server = server;
  }

  /** Runs it as a shell would. Returns whether it succeeded. */
  @SuppressWarnings("SystemConsoleNull") // Java 8 has no other test.
  boolean run(List<String> arguments) throws IOException, SQLException {
    if (System.console() == null) {
      useDumbTerminal();
    }
    try (BeeLine beeline = new BeeLine()) {
      return begin(beeline, arguments, System.console() == null ? System.in : null);
    }
  }

  /** Runs statements on one connection, and throws at the first that fails. */
  void runScript(String name, List<Statement> statements, List<String> settings, boolean verbose)
      throws IOException, SQLException {
    // A script needs no terminal, and under a scheduler may not touch one.
    System.setProperty("jline.terminal", "jline.UnsupportedTerminal");
    useDumbTerminal();
    BeelineErrors errors = new BeelineErrors();
    try (BeeLine beeline = new BeeLine()) {
      beeline.setErrorStream(errors.stream());
      List<String> arguments = new ArrayList<>(settings);
      // The statements are split already, and beeline would split inside `a;b`.
      arguments.add("--entireLineAsCommand=true");
      Collections.addAll(arguments, "--silent=true", "--maxWidth=10000", "-e", "");
      begin(beeline, arguments, new ByteArrayInputStream(new byte[0]));
      for (Statement statement : statements) {
        errors.clear();
        if (beeline.runCommands(new String[] {statement.text()}) == 0) {
          throw new HivebaseException(
              name + ":" + statement.line() + ": " + (verbose ? errors.whole() : errors.brief()));
        }
      }
    }
  }

  /** {@code input} is null for the terminal. */
  private boolean begin(BeeLine beeline, List<String> arguments, @Nullable InputStream input)
      throws IOException, SQLException {
    Driver ours = new LoggingInDriver();
    for (Driver driver : Collections.list(DriverManager.getDrivers())) {
      DriverManager.deregisterDriver(driver);
    }
    DriverManager.registerDriver(ours);
    List<String> all = new ArrayList<>(Arrays.asList("-u", server.address()));
    all.addAll(arguments);
    // Hive 3's beeline reads stdin by itself. Hive 4's fails with neither a terminal nor a stream.
    int status = beeline.begin(all.toArray(new String[0]), HiveVersion.isHive3() ? null : input);
    if (failure != null) {
      throw failure;
    }
    return status == 0;
  }

  /** For the JLine 3 of Hive 4, which would otherwise warn, or open a pseudo-terminal. */
  private static void useDumbTerminal() {
    System.setProperty("org.jline.terminal.dumb", "true");
    System.setProperty("org.jline.terminal.type", "dumb");
  }

  private final class LoggingInDriver extends HiveDriver {
    @Override
    public Connection connect(String url, Properties properties) throws SQLException {
      if (!url.equals(server.address())) {
        return super.connect(url, properties);
      }
      try {
        return server.connect(properties);
      } catch (HivebaseException e) {
        failure = e;
        throw new SQLException("Not connected.", e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new SQLException(e);
      }
    }
  }
}
