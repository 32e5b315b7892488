package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.UserThreads;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "exec",
    description = "Run a Hadoop or HBase tool, or one .java file, with the target's settings.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase exec org.apache.hadoop.hbase.mapreduce.RowCounter ns:t",
      "  hivebase exec org.apache.hadoop.fs.FsShell -ls /",
      "  hivebase exec MyClient.java first second"
    })
final class ExecCommand implements Callable<Integer> {
  @Mixin TargetOptions options;

  @Parameters(index = "0", paramLabel = "CLASS", description = "A main class, or a .java file.")
  String program;

  @Parameters(index = "1..*", paramLabel = "ARGS", description = "For the program.")
  List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    StringJoiner classPath = new StringJoiner(":").add(System.getProperty("java.class.path"));
    String mainClass = program;
    if (program.endsWith(".java")) {
      SourceFile source = new SourceFile(Paths.get(program));
      classPath.add(source.jar().toString());
      mainClass = source.mainClass();
    } else if (ClassLoader.getSystemResource(program.replace('.', '/') + ".class") == null) {
      throw new HivebaseException(
          "There is no class " + program + ". Give a class's full name, or a .java file.");
    }
    // A process of its own, since HBase finds hbase-site.xml on the real class path alone.
    for (Path folder : options.resolve().siteFolders()) {
      classPath.add(folder.toString());
    }

    List<String> command = new ArrayList<>();
    command.add(Installation.java());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add(mainClass);
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().put("CLASSPATH", classPath.toString());
    Process process = builder.start();
    Runtime.getRuntime()
        .addShutdownHook(UserThreads.create("hivebase-exec-stop", process::destroy));
    return process.waitFor();
  }
}
