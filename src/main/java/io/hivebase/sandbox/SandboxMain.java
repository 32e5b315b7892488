package io.hivebase.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hive.service.server.HiveServer2;
import org.slf4j.LoggerFactory;

/**
 * The sandbox's process. It talks to the command line through files in its folder: it holds {@code
 * lock} while it lives, writes {@code pid} at once and {@code url} when it is ready, and stops when
 * {@code url} is removed.
 */
public final class SandboxMain {
  private SandboxMain() {}

  /** The arguments are the sandbox's folder and the port for HiveServer2. */
  public static void main(String[] arguments) {
    Path folder = Paths.get(arguments[0]);
    // The lock goes only with the process, so that whoever waits for it also finds the ports free.
    try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      run(folder, Integer.parseInt(arguments[1]));
      // Hive leaves threads and slow shutdown hooks behind.
      Runtime.getRuntime().halt(0);
    } catch (Throwable failure) {
      LoggerFactory.getLogger(SandboxMain.class).error("The sandbox failed", failure);
      Runtime.getRuntime().halt(1);
    }
  }

  private static void run(Path folder, int port) throws Exception {
    publish(folder.resolve("pid"), ManagementFactory.getRuntimeMXBean().getName().split("@")[0]);

    Configuration settings = HBaseConfiguration.create();
    EmbeddedHBase hbase = new EmbeddedHBase(settings, folder);
    recordZooKeeperPort(settings, folder.resolve("conf/hbase-site.xml"));
    FutureTask<HiveServer2> hive = new FutureTask<>(() -> EmbeddedHive.start(port));
    new Thread(hive, "start-hive").start();
    hbase.start();
    hive.get();

    Path url = folder.resolve("url");
    publish(url, "jdbc:hive2://" + EmbeddedHive.HOST + ":" + port + "/default");
    while (Files.exists(url)) {
      Thread.sleep(100);
    }
    if (Files.exists(folder.resolve("hbase"))) {
      hbase.close();
    }
    Files.deleteIfExists(folder.resolve("pid"));
  }

  /** Hive and the command line find HBase through this file. */
  private static void recordZooKeeperPort(Configuration settings, Path site) throws IOException {
    Configuration file = new Configuration(false);
    file.addResource(site.toUri().toURL());
    file.set(HConstants.ZOOKEEPER_CLIENT_PORT, settings.get(HConstants.ZOOKEEPER_CLIENT_PORT));
    try (OutputStream out = Files.newOutputStream(site)) {
      file.writeXml(out);
    }
  }

  private static void publish(Path file, String line) throws IOException {
    Path partial = Paths.get(file + ".partial");
    Files.write(partial, (line + "\n").getBytes(UTF_8));
    Files.move(partial, file, ATOMIC_MOVE);
  }
}
