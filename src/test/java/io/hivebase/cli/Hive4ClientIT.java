package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line on a machine whose HIVE_HOME has the beeline and JDBC driver of Hive 4. */
class Hive4ClientIT {
  private final TestSandbox cluster = TestSandbox.shared();
  @TempDir Path home;

  @BeforeEach
  void installClient() throws IOException {
    Path libraries = Files.createDirectory(home.resolve("lib"));
    List<String> jars =
        List.of(Files.readString(Project.path("target/classpath-hive4")).strip().split(":"));
    for (String jar : jars) {
      Files.createSymbolicLink(libraries.resolve(Path.of(jar).getFileName()), Path.of(jar));
    }
    Path bin = Files.createDirectory(home.resolve("bin"));
    for (String tool : List.of("hadoop", "hbase")) {
      String classPath =
          String.join(":", jars.stream().filter(jar -> !jar.contains("/hive-")).toList());
      Files.writeString(bin.resolve(tool), "#!/bin/sh\necho '" + classPath + "'\n")
          .toFile()
          .setExecutable(true);
    }
  }

  @Test
  void runLoadCheckAndBeelineWork() throws Exception {
    run("run", "hql/tables/managed.hql", "--var=table=by_client4", "--var=hbase_table=by_client4")
        .succeeded();
    run("load", Project.path("sample-data/people.csv").toString(), "--table=by_client4")
        .succeeded();
    assertThat(run("check", "by_client4").succeeded().out()).contains("would delete the HBase");
    Run show = run("run", "hql/tables/show.hql", "--var=table=by_client4").succeeded();
    assertThat(show.out().replaceAll(" +", " ")).contains("| goudan | 1 | 18 |");
    assertThat(show.err().lines()).singleElement().asString().startsWith("Using the cluster");
    assertThat(run("beeline", "--outputformat=tsv2", "-e", "SELECT 6 * 7").succeeded().lines())
        .contains("42");

    Path input = Files.writeString(home.resolve("input.hql"), "SELECT 6 * 8;\n");
    assertThat(run("beeline", "--outputformat=tsv2", "-f", input.toString()).succeeded().lines())
        .contains("48");

    Path script =
        Files.writeString(home.resolve("fails.hql"), "SELECT 1;\nSELECT * FROM absent;\n");
    Run failed = run("run", script.toString());
    assertThat(failed.exit()).isEqualTo(1);
    assertThat(failed.err()).contains("fails.hql:2: ", "Table not found");
  }

  private Run run(String... arguments) {
    ProcessBuilder command = cluster.command(arguments);
    for (String name : List.of("HIVE_HOME", "HADOOP_HOME", "HBASE_HOME")) {
      command.environment().put(name, home.toString());
    }
    command.environment().put("HIVEBASE_URL", cluster.url());
    command.environment().put("HBASE_CONF_DIR", cluster.folder().resolve("conf").toString());
    return Run.of(command);
  }
}
