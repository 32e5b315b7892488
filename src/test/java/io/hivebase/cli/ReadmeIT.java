package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's examples, as they stand there. */
class ReadmeIT {
  private final TestSandbox sandbox = TestSandbox.shared();

  @Test
  void theTranscriptIsTrue() throws IOException {
    List<String> lines = block("console").lines().toList();
    List<String> commands =
        lines.stream()
            .filter(line -> line.startsWith("$ "))
            .map(line -> line.substring(2))
            .toList();
    ProcessBuilder shell = sandbox.command().command("bash", "-ec", String.join("\n", commands));
    assertThat(Run.of(shell.directory(Project.path("").toFile())).succeeded().lines())
        .isEqualTo(lines.stream().filter(line -> !line.startsWith("$ ")).toList());
  }

  @Test
  void theSqlRuns(@TempDir Path folder) throws IOException {
    String sql = block("sql").replace("hdfs:///apps/hivebase.jar", "${jar}");
    Path script =
        Files.writeString(
            folder.resolve("readme.hql"), "CREATE DATABASE readme; USE readme;" + sql);
    assertThat(sandbox.hivebase("run", script.toString()).succeeded().out())
        .contains("[{\"word\":\"hi\",\"n\":3}]");
  }

  private static String block(String language) throws IOException {
    return Files.readString(Project.path("README.md"))
        .split("```" + language + "\n")[1]
        .split("```")[0];
  }
}
