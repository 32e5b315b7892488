package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import io.hivebase.UserThreads;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bin/hivebase}, {@code hadoop jar} and Oozie's java action. */
@Command(
    name = "hivebase",
    description = "Moves data between files, Hive and HBase, and counts words on the way.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase demo",
      "  hivebase load users.csv --table users",
      "  hivebase load --help",
      "",
      "Commands go to the cluster that --url (or HIVEBASE_URL), HADOOP_CONF_DIR and",
      "HBASE_CONF_DIR name. With none of these they go to the sandbox."
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      Arrays.asList(
          DemoCommand.class,
          SandboxCommand.class,
          BeelineCommand.class,
          RunCommand.class,
          LoadCommand.class,
          CommitCommand.class,
          ScanCommand.class,
          MapCommand.class,
          CheckCommand.class,
          ExecCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of a failure.")
  boolean verbose;

  /** Set for the demo's steps, which go to its sandbox whatever the environment names. */
  final @Nullable Supplier<Target> fixedTarget;

  Main(@Nullable Supplier<Target> fixedTarget) {
    this.fixedTarget = fixedTarget;
  }

  static Main of(CommandSpec command) {
    return (Main) command.root().userObject();
  }

  public static void main(String[] arguments) {
    // Or picocli would find Hive's Groovy and start it.
    System.setProperty("picocli.disable.closures", "true");
    // Under Oozie System.exit throws, so it stays outside every catch.
    System.exit(new Main(null).execute(writer(System.out), writer(System.err), arguments));
  }

  private static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, UTF_8), true);
  }

  int execute(PrintWriter out, PrintWriter err, String... arguments) {
    CompletableFuture<?> logging =
        CompletableFuture.runAsync(
            LoggerFactory::getILoggerFactory, task -> UserThreads.start("hivebase-logging", task));
    CommandLine line = new CommandLine(this);
    for (Class<?> type : commandsFor(arguments)) {
      line.addSubcommand(
          new CommandLine(type)
              // These two pass their arguments on.
              .setUnmatchedOptionsArePositionalParams(type == BeelineCommand.class)
              .setStopAtPositional(type == ExecCommand.class));
    }
    line.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((wrong, given) -> reportWrongCall(wrong))
        .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, command));
    // SLF4J complains on stderr if another thread logs while it starts.
    logging.join();
    try {
      return line.execute(arguments);
    } catch (NoClassDefFoundError missing) {
      return report(missing, line);
    } finally {
      line.getOut().flush();
    }
  }

  /** Reading a command's options takes picocli a while, so it gets only the one that is called. */
  private static List<Class<?>> commandsFor(String[] arguments) {
    for (Class<?> type : COMMANDS) {
      if (arguments.length > 0 && type.getAnnotation(Command.class).name().equals(arguments[0])) {
        return Collections.singletonList(type);
      }
    }
    return COMMANDS;
  }

  private static int reportWrongCall(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(command.getErr());
    } else {
      command.getErr().println(wrong.getMessage());
      CommandLine.UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
      command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    }
    return CommandLine.ExitCode.USAGE;
  }

  private int report(Throwable failure, CommandLine command) {
    LoggerFactory.getLogger(Main.class).error("The command failed", failure);
    command.getErr().println(describe(failure));
    if (verbose) {
      failure.printStackTrace(command.getErr());
    }
    return CommandLine.ExitCode.SOFTWARE;
  }

  private static String describe(Throwable failure) {
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof HivebaseException) {
        return String.valueOf(cause.getMessage());
      }
      root = cause;
    }
    if (root instanceof ClassNotFoundException) {
      return "The class "
          + root.getMessage()
          + " is missing. Put the jars of HBase and Hive's JDBC driver on the class path, as"
          + " docs/cluster.md shows.";
    }
    return root.toString().split("\n")[0] + "\nRun again with --verbose to see where it happened.";
  }
}
