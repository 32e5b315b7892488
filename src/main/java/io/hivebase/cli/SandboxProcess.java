package io.hivebase.cli;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The command that runs the sandbox's JVM. */
final class SandboxProcess {
  private SandboxProcess() {}

  static Process start(SandboxFolder folder, int port, String libraries) throws IOException {
    Path agent = folder.copyOf("hivebase-sandbox.jar");
    // Job control gives it a process group of its own, out of reach of the terminal's Ctrl-C.
    List<String> command =
        new ArrayList<>(Arrays.asList("bash", "-c", "set -m; nohup \"$@\" & wait $!", "sandbox"));
    command.add(Installation.java());
    // The launcher has chosen these for the Java version.
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (option.matches("--(add-opens|enable-native-access|sun-misc-unsafe-memory-access)=.*")) {
        command.add(option);
      }
    }
    Collections.addAll(
        command,
        "-javaagent:" + agent,
        "-Xmx4g",
        "-Xms1g",
        "-XX:+UseParallelGC",
        "-Dfile.encoding=UTF-8",
        "-Djava.net.preferIPv4Stack=true",
        "-Djava.io.tmpdir=" + folder.resolve("tmp"),
        "-Dderby.stream.error.file=" + folder.resolve("log/derby.log"),
        "-Dhivebase.log=" + folder.resolve("log/sandbox.log"),
        "-Dlog4j.configuration=" + Installation.resolve("conf/log4j.properties").toUri());
    String options = System.getenv().getOrDefault("HIVEBASE_SANDBOX_OPTS", "").trim();
    if (!options.isEmpty()) {
      Collections.addAll(command, options.split("\\s+"));
    }
    Collections.addAll(
        command, "io.hivebase.sandbox.SandboxMain", folder.toString(), Integer.toString(port));

    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.resolve("work").toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log/console.log").toFile());
    // Hadoop, HBase and Hive would take a real cluster's folders and ports from these.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(HADOOP|HBASE|HIVE|TEZ|METASTORE)_.*"));
    builder.environment().put("CLASSPATH", folder.resolve("conf") + ":" + agent + ":" + libraries);
    return builder.start();
  }
}
