package io.hivebase.cli;

import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "sandbox",
    description = {
      "Control the embedded ZooKeeper, HBase and HiveServer2.",
      "Its data lives in HIVEBASE_SANDBOX (default ~/.hivebase/sandbox)."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase sandbox start --port 10000",
      "  HIVEBASE_SANDBOX=~/second hivebase sandbox start --hive 3",
      "  hivebase sandbox stop"
    })
final class SandboxCommand {
  @Spec CommandSpec spec;

  @Command(description = "Start it, wait until it is ready, and print its JDBC URL.")
  void start(
      @Option(names = "--port", paramLabel = "N", description = "For JDBC. Default: a free one.")
          int port,
      @Mixin HiveVersionOption hive)
      throws IOException, InterruptedException {
    if (port < 0 || port > 65535) {
      throw new ParameterException(spec.commandLine(), "--port must be from 1 to 65535.");
    }
    Sandbox sandbox = new Sandbox(messages());
    if (!sandbox.start(port, hive.getVersion(spec))) {
      messages().println("The sandbox is already running, as process " + sandbox.pid() + ".");
    }
    spec.commandLine().getOut().println(sandbox.url());
  }

  @Command(description = "Stop it. Its data stays.")
  void stop() throws IOException, InterruptedException {
    boolean wasRunning = new Sandbox(messages()).stop();
    messages().println(wasRunning ? "The sandbox has stopped." : "The sandbox was not running.");
  }

  @Command(description = "Say whether it runs. Exits 1 if it does not.")
  int status() throws IOException {
    Sandbox sandbox = new Sandbox(messages());
    PrintWriter out = spec.commandLine().getOut();
    if (!sandbox.isReady()) {
      out.println("The sandbox in " + sandbox.folder() + " is not running.");
      return 1;
    }
    out.printf(
        "The sandbox in %s is running Hive %d as process %s at %s%n",
        sandbox.folder(), SandboxHive.findVersion(sandbox.folder()), sandbox.pid(), sandbox.url());
    return 0;
  }

  private PrintWriter messages() {
    return spec.commandLine().getErr();
  }
}
