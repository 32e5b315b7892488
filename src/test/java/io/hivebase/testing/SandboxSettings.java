package io.hivebase.testing;

import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;

/** The sandbox's site files as a Configuration. */
public final class SandboxSettings {
  private SandboxSettings() {}

  /** For servers that a test starts in its own JVM, with their data in {@code folder}. */
  public static Configuration in(Path folder) {
    Configuration settings = read(Project.path("conf/sandbox"));
    settings.set("hivebase.sandbox", folder.toString());
    settings.setBoolean("hbase.shutdown.hook", false);
    return settings;
  }

  static Configuration read(Path sites) {
    Configuration settings = HBaseConfiguration.create();
    for (String site : new String[] {"core", "mapred", "hbase"}) {
      Configuration file = new Configuration(false);
      file.addResource(new org.apache.hadoop.fs.Path(sites.resolve(site + "-site.xml").toUri()));
      file.forEach(entry -> settings.set(entry.getKey(), entry.getValue()));
    }
    return settings;
  }
}
