package io.hivebase.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapred.JobConf;

/** The XML files from which Hadoop and HBase take their settings. */
final class SiteFiles {
  private SiteFiles() {}

  /** Lets this thread, and those that it starts, find the site files in {@code folders}. */
  static void use(List<Path> folders) throws IOException {
    URL[] urls = new URL[folders.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = folders.get(i).toUri().toURL();
    }
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(new URLClassLoader(urls, thread.getContextClassLoader()));
  }

  static Configuration read() {
    // HBaseConfiguration.create would look past the thread's class loader.
    return HBaseConfiguration.addHbaseResources(new Configuration());
  }

  /** A temporary folder in which every site file holds all of {@code settings}. */
  static Path write(Configuration settings) throws IOException {
    // Loading these two classes brings in their site files.
    HdfsConfiguration.init();
    JobConf all = new JobConf(settings);
    Path folder = Files.createDirectory(TemporaryFiles.create("conf"));
    for (String site : new String[] {"core", "hdfs", "yarn", "mapred", "hbase"}) {
      try (OutputStream out = Files.newOutputStream(folder.resolve(site + "-site.xml"))) {
        all.writeXml(out);
      }
    }
    return folder;
  }
}
