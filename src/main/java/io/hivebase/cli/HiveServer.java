package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.sql.Connection;
import java.util.Locale;
import java.util.Properties;
import org.apache.hive.jdbc.HiveConnection;
import org.jspecify.annotations.Nullable;

/** The address of a HiveServer2, and how to log in to it. */
final class HiveServer {

  private final @Nullable String url;
  private final String user;
  private final String password;

  HiveServer(@Nullable String url, String user, String password) {
    if (url != null && !url.matches("jdbc:hive2://[^/;?#]+.*")) {
      throw new HivebaseException("--url must have the form jdbc:hive2://HOST:PORT/DATABASE.");
    }
    if (url != null && url.toLowerCase(Locale.ROOT).contains(";password=")) {
      throw new HivebaseException(
          "A password in the URL would show in logs and process lists. Use --password-file or"
              + " HIVEBASE_PASSWORD.");
    }
    this.url = url;
    this.user = user;
    this.password = password;
  }

  boolean isNamed() {
    return url != null;
  }

  boolean isOnThisMachine() {
    return address().matches("jdbc:hive2://(localhost|127\\.[\\d.]+|\\[::1\\])([:/].*)?");
  }

  private String url() {
    if (url == null) {
      throw new HivebaseException(
          "This command goes to a cluster, but no HiveServer2 is named. Give --url or set"
              + " HIVEBASE_URL; for the sandbox, unset HADOOP_CONF_DIR and HBASE_CONF_DIR.");
    }
    return url;
  }

  /** The URL without its parameters, which may hold secrets. */
  String address() {
    return url().replaceFirst("[;?#].*", "");
  }

  Connection connect(Properties given) throws InterruptedException {
    String target = url();
    Properties properties = new Properties();
    properties.putAll(given);
    properties.setProperty("user", user);
    properties.setProperty("password", password);
    // JDBC's login timeout would not do: Hive applies it to every later read, and so to queries.
    return Deadline.reach(
        "HiveServer2 at " + address(),
        "Check that it runs, and the URL, user and password or ticket.",
        () -> new HiveConnection(target, properties));
  }
}
