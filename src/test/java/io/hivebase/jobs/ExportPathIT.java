package io.hivebase.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Exports;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An export whose {@code output} has glob characters fails, where Hive would write nothing. */
class ExportPathIT {
  private static final TestSandbox SANDBOX = TestSandbox.shared();

  @TempDir Path directory;

  @BeforeAll
  static void createTable() throws IOException {
    RawTables raw = new RawTables(SANDBOX.hbase());
    raw.create("export_path", "f");
    raw.put("export_path", "k f:a=1");
  }

  private static String getScriptPath(String kind) {
    return Project.path("hql/jobs/export-" + kind + ".hql").toString();
  }

  private static Run runBeeline(String kind, Path output) {
    ProcessBuilder command = SANDBOX.command("beeline", "-f", getScriptPath(kind));
    for (String variable :
        List.of(
            "jar=" + SANDBOX.jar(),
            "source=export_path",
            "family=f",
            "column=f:a",
            "qualifiers=",
            "start_row=",
            "output=" + output)) {
      command.command().addAll(List.of("--hivevar", variable));
    }
    return Run.of(command);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"cells|out[1]", "column|p{x,y}", "cells|a*", "column|a?", "cells|a\\b"})
  void plainBeelineRejectsAGlob(String kind, String name) {
    Run run = runBeeline(kind, directory.resolve(name));

    assertThat(run.exit()).isNotZero();
    assertThat(run.err()).contains("ensure: Hive cannot export to " + directory);
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"cells, k\tf\ta\t1", "column, 1"})
  void plainBeelineExportsToOtherPaths(String kind, String expectedLine) throws IOException {
    Path output = directory.resolve("day=1 (a+b)");

    runBeeline(kind, output).succeeded();

    assertThat(Exports.lines(output.resolve(kind))).containsExactly(expectedLine);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cells", "column"})
  void runRejectsAGlobInTheValueOrInTheWorkingDirectory(String kind) throws IOException {
    Path workingDirectory = Files.createDirectory(directory.resolve("day[1]"));
    for (String output : List.of(directory + "/p{x,y}", "relative")) {
      Run run =
          Run.of(
              SANDBOX
                  .command(
                      "run",
                      getScriptPath(kind),
                      "--var=source=export_path",
                      kind.equals("cells") ? "--var=family=f" : "--var=column=f:a",
                      "--var=output=" + output)
                  .directory(workingDirectory.toFile()));

      assertThat(run.exit()).isEqualTo(1);
      assertThat(run.err()).contains("the variable output cannot be", "glob characters");
    }
    assertThat(directory.toFile().list()).containsExactly("day[1]");
    assertThat(workingDirectory).isEmptyDirectory();
  }
}
