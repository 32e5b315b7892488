package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Exports;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** run, beeline, scan and exec against the sandbox. */
class CommandsIT {
  private final TestSandbox sandbox = TestSandbox.shared();
  private final RawTables raw = new RawTables(sandbox.hbase());
  @TempDir Path folder;

  @Test
  void everyCommandHasHelpWithExamples() {
    for (String command : "demo sandbox beeline run load commit scan map check exec".split(" ")) {
      assertThat(sandbox.hivebase(command, "--help").succeeded().out())
          .contains("Examples:", "hivebase " + command);
    }
    assertThat(sandbox.hivebase("lod").exit()).isEqualTo(2);
  }

  @Test
  void runRefusesAnUnsetOrUnknownVariable() {
    Run unset = sandbox.hivebase("run", "hql/jobs/sum-by-key.hql");
    assertThat(unset.exit()).isEqualTo(2);
    assertThat(unset.err()).contains("--var input=VALUE");
    Run unknown = sandbox.hivebase("run", "hql/tables/managed.hql", "--var", "tabel=x");
    assertThat(unknown.exit()).isEqualTo(2);
    assertThat(unknown.err()).contains("no variable tabel", "hbase_table");
  }

  @Test
  void underPlainBeelineAnUnsetVariableStopsTheScript() throws Exception {
    String script = Project.path("hql/tables/managed.hql").toString();
    Run run =
        sandbox.hivebase(
            "beeline",
            "-f",
            script,
            "--hivevar",
            "table=unset",
            "--hivevar",
            "columns=k INT, v INT",
            "--hivevar",
            "mapping=:key,f:${typo}",
            "--hivevar",
            "hbase_table=unset");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("ensure: Set every variable");
    assertThat(raw.exists("unset")).isFalse();
  }

  @Test
  void aFailedStatementNamesItsLineAndCauseWithNoTrace() throws Exception {
    Files.writeString(folder.resolve("log"), "a b 1\na b 4O\n");
    Run run =
        sandbox.hivebase(
            "run", "hql/jobs/sum-by-key.hql", "--var=input=" + folder, "--var=result=failed");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err())
        .containsPattern("sum-by-key.hql:\\d+: .*/log: \"a b 4O\" is not two words")
        .doesNotContain("\tat ");
  }

  @Test
  void exportedCellsLoadBackThroughAnAwkwardRelativePath() throws Exception {
    raw.create("awkward", "info");
    raw.put("awkward", "\\x00k\\xFF info:a\tb=line\r\nbreak", "北京 info:=\\x5CN", "k info:empty=");
    String output = "a b 北京; --x";
    ProcessBuilder export =
        sandbox.command(
            "run",
            "hql/jobs/export-cells.hql",
            "--var=source=awkward",
            "--var=qualifiers=",
            "--var=output=" + output);
    Run.of(export.directory(folder.toFile())).succeeded();
    assertThat(Exports.lines(folder.resolve(output + "/cells"))).contains("北京\tinfo\t\t\\x5CN");

    raw.create("restored", "info");
    sandbox
        .hivebase(
            "load",
            folder.resolve(output + "/cells").toString(),
            "--format=cells",
            "--hbase-table=restored")
        .succeeded();
    assertThat(raw.cells("restored")).isEqualTo(raw.cells("awkward"));
  }

  @Test
  void scanPrintsChosenCells() throws Exception {
    raw.create("scanned", "f", "g");
    raw.put(
        "scanned",
        "a f:x=1",
        "b\\xFF f:x=é\t\\x5C",
        "b\\xFF f:y=2",
        "b\\xFF g:z=3",
        "c f:x=4",
        "d f:x=5");
    assertThat(
            sandbox
                .hivebase("scan", "scanned", "--columns=f:x,g", "--start=b\\xFF", "--stop=d")
                .lines())
        .containsExactly("b\\xFF\tf:x\té\\x09\\x5C", "b\\xFF\tg:z\t3", "c\tf:x\t4");
    assertThat(sandbox.hivebase("scan", "scanned", "--limit=1").lines())
        .containsExactly("a\tf:x\t1");
    assertThat(sandbox.hivebase("scan", "scanned", "--columns=h").err()).contains("lacks a family");
    assertThat(sandbox.hivebase("scan", "absent").err()).contains("HBase has no table absent");
    sandbox.hbase().getAdmin().disableTable(org.apache.hadoop.hbase.TableName.valueOf("scanned"));
    assertThat(sandbox.hivebase("scan", "scanned").err()).contains("is disabled");
  }

  @Test
  void execRunsAJavaFileWithTheTargetsSettings() throws Exception {
    raw.create("for_exec", "f");
    Path source =
        Files.writeString(
            folder.resolve("Client.java"),
            """
            package example;
            import org.apache.hadoop.hbase.*;
            public class Client {
              public static void main(String[] args) throws Exception {
                var settings = HBaseConfiguration.create();
                var admin = org.apache.hadoop.hbase.client.ConnectionFactory.createConnection(settings).getAdmin();
                System.out.println(admin.tableExists(TableName.valueOf(args[1])) + settings.get("mine", ""));
                System.exit(3);
              }
            }\
            """);
    Run run = sandbox.hivebase("exec", "-Dmine=!", source.toString(), "--help", "for_exec");
    assertThat(List.of(run.exit(), run.out())).containsExactly(3, "true!\n");
    assertThat(sandbox.hivebase("exec", "no.Such").err()).contains("There is no class no.Such");
  }
}
