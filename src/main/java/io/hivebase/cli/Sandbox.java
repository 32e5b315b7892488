package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.hivebase.HivebaseException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts, finds and stops the sandbox's process, through the files in its folder. */
final class Sandbox {
  private static final int START_SECONDS = 180;
  private static final int STOP_SECONDS = 60;

  private final SandboxFolder folder;
  private final PrintWriter messages;

  Sandbox(PrintWriter messages) {
    String named = System.getenv("HIVEBASE_SANDBOX");
    this.folder =
        new SandboxFolder(
            named == null || named.isEmpty()
                ? Paths.get(System.getenv("HOME"), ".hivebase", "sandbox")
                : Paths.get(named));
    this.messages = messages;
  }

  SandboxFolder folder() {
    return folder;
  }

  /** By its lock, since a process id may since have gone to another program. */
  boolean isRunning() throws IOException {
    Path lock = folder.resolve("lock");
    if (!Files.exists(lock)) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(lock, READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) == null;
    }
  }

  boolean isReady() throws IOException {
    return isRunning() && Files.exists(folder.resolve("url"));
  }

  String url() throws IOException {
    return firstLine("url");
  }

  String pid() throws IOException {
    return firstLine("pid");
  }

  /**
   * Makes sure that the sandbox runs, and has seen no other build of the jar.
   *
   * @param port for HiveServer2, or 0 for a free one
   * @param hiveVersion null for the directory's own, or the default in a new one
   * @return false if it ran already
   */
  boolean start(int port, @Nullable Integer hiveVersion) throws IOException, InterruptedException {
    folder.create();
    try (FileChannel turn = FileChannel.open(folder.resolve("start.lock"), CREATE, WRITE)) {
      turn.lock();
      SandboxHive hive = SandboxHive.select(folder, hiveVersion);
      int wanted = port;
      if (isReady()) {
        if (folder.holdsThisBuild()) {
          return false;
        }
        // Hive would go on running the old classes, which its Kryo pool keeps.
        messages.println("The jar has changed: restarting the sandbox.");
        wanted = port != 0 ? port : URI.create(url().substring("jdbc:".length())).getPort();
      }
      hive.requireSupportedJava();
      stop();
      launch(claim(wanted), hive);
      return true;
    }
  }

  /** Returns false if it was not running. */
  boolean stop() throws IOException, InterruptedException {
    boolean wasRunning = isRunning();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(STOP_SECONDS);
    while (isRunning()) {
      Files.deleteIfExists(folder.resolve("url"));
      if (System.nanoTime() - deadline > 0) {
        // Safe: acknowledged writes are in the write-ahead log.
        new ProcessBuilder("kill", "-9", pid()).start().waitFor();
      }
      Thread.sleep(50);
    }
    return wasRunning;
  }

  private void launch(int port, SandboxHive hive) throws IOException, InterruptedException {
    messages.println("Starting the sandbox in " + folder + ", with " + hive + ".");
    folder.prepare();
    hive.recordIn(folder);
    Process process = SandboxProcess.start(folder, port, hive.getClassPath());
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
    while (!isReady()) {
      if (process.waitFor(25, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
        process.destroyForcibly();
        throw new HivebaseException(
            "The sandbox did not start. The cause is in the files of "
                + folder.resolve("log")
                + ".");
      }
    }
  }

  private static int claim(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (BindException e) {
      throw new HivebaseException(
          "Port " + port + " is taken. Name another with --port, or none to get a free one.", e);
    }
  }

  private String firstLine(String file) throws IOException {
    return Files.readAllLines(folder.resolve(file), UTF_8).get(0);
  }
}
