package io.hivebase.cli;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;

/** Settings that go on top of the target's site files: Oozie's, then -conf, then -D. */
final class Overrides {

  private final List<Path> files = new ArrayList<>();
  private final Map<String, String> settings;

  Overrides(List<Path> siteFiles, Map<String, String> settings) {
    String fromOozie = System.getProperty("oozie.action.conf.xml");
    if (fromOozie != null) {
      files.add(Paths.get(fromOozie));
    }
    files.addAll(siteFiles);
    this.settings = settings;
  }

  boolean nameACluster() {
    if (isEmpty()) {
      return false;
    }
    Configuration own = applyTo(new Configuration(false));
    return own.get(HConstants.ZOOKEEPER_QUORUM) != null || own.get("fs.defaultFS") != null;
  }

  /** The -D settings. */
  Map<String, String> settings() {
    return settings;
  }

  boolean isEmpty() {
    return files.isEmpty() && settings.isEmpty();
  }

  Configuration applyTo(Configuration configuration) {
    for (Path file : files) {
      Configuration site = new Configuration(false);
      site.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
      site.forEach(entry -> configuration.set(entry.getKey(), entry.getValue()));
    }
    settings.forEach(configuration::set);
    String tokens = System.getenv("HADOOP_TOKEN_FILE_LOCATION");
    if (tokens != null) {
      // Oozie hands over delegation tokens this way, and MapReduce jobs need them too.
      configuration.set("mapreduce.job.credentials.binary", tokens);
    }
    return configuration;
  }
}
