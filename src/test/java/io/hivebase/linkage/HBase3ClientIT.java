package io.hivebase.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.cli.Main;
import io.hivebase.handler.HBaseAccess;
import io.hivebase.handler.HivebaseStorageHandler;
import io.hivebase.testing.Project;
import io.hivebase.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.junit.jupiter.api.Test;

/** With the jars of an HBase 3 client, the version check must come before any LinkageError. */
class HBase3ClientIT {
  private static final String VERSION = "3.0.1";
  private static final String EXPECTED_ERROR = "The class path has the HBase client " + VERSION;

  /** Makes the calls with which Hive plans a read, and prints the error of each. */
  static final class HandlerCalls {
    static void main() {
      Runnable planRead =
          () -> {
            Properties properties = new Properties();
            properties.put("serialization.lib", "io.hivebase.handler.HivebaseSerDe");
            properties.put("hbase.table.name", "t");
            properties.put("columns", "k,v");
            properties.put("columns.types", "string:string");
            TableDesc table = new TableDesc();
            table.setProperties(properties);
            var handler = new HivebaseStorageHandler();
            handler.setConf(new Configuration());
            handler.getMetaHook();
            handler.configureInputJobProperties(table, new HashMap<>());
          };
      for (Runnable call :
          List.of(planRead, () -> HBaseAccess.configuration(new Configuration()))) {
        try {
          call.run();
        } catch (RuntimeException e) {
          IO.println(e.getMessage());
        }
      }
    }
  }

  @Test
  void theCommandLineRejectsIt() throws IOException {
    // With no quorum configured, the command cannot connect even if the check is missing.
    Run run = runJava(Main.class.getName(), "scan", "t");
    assertThat(run.exit()).isOne();
    assertThat(run.err()).contains(EXPECTED_ERROR, "HBASE_HOME").doesNotContain("\tat ");
  }

  @Test
  void theHandlerRejectsIt() throws IOException {
    assertThat(runJava(HandlerCalls.class.getName()).succeeded().lines())
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).contains(EXPECTED_ERROR, "HiveServer2's lib"));
  }

  private static Run runJava(String... arguments) throws IOException {
    List<Path> classPath =
        ClassPaths.replaceJars(
            "classpath", "hbase-(client|common)-.*", ClassPaths.listReleaseJars("hbase", VERSION));
    classPath.add(Project.path("target/hivebase.jar"));
    classPath.add(Project.path("target/test-classes"));
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "@" + Project.path("conf/java17.options"),
            "@" + Project.path("conf/java24.options"),
            "-XX:TieredStopAtLevel=1",
            "-Dlog4j.defaultInitOverride=true");
    command.command().addAll(List.of(arguments));
    command.environment().keySet().removeIf(name -> name.matches("(HADOOP|HBASE|HIVEBASE)_.*"));
    command
        .environment()
        .put("CLASSPATH", classPath.stream().map(Path::toString).collect(Collectors.joining(":")));
    return Run.of(command);
  }
}
