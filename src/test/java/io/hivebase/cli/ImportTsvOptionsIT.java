package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.mapreduce.ImportTsv;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code load} ignores no option of ImportTsv. */
class ImportTsvOptionsIT {
  private static final TestSandbox SANDBOX = TestSandbox.shared();
  private static final RawTables RAW = new RawTables(SANDBOX.hbase());
  private static final String TABLE = "importtsv_options";

  @TempDir Path directory;

  @BeforeEach
  void createTable() throws IOException {
    RAW.create(TABLE, "f");
    RAW.put(TABLE, "k f:b=old");
    Files.writeString(directory.resolve("rows.tsv"), "k\tnew\t\n");
  }

  private Run runLoad(List<String> options) {
    ProcessBuilder command =
        SANDBOX.command(
            "load", "rows.tsv", "--hbase-table", TABLE, "--columns", "HBASE_ROW_KEY,f:a,f:b");
    command.command().addAll(options);
    return Run.of(command.directory(directory.toFile()));
  }

  @Test
  void rejectsEveryOptionThatImportTsvDeclares() throws Exception {
    List<String> keys = new ArrayList<>();
    for (Field field : ImportTsv.class.getFields()) {
      if (field.get(null) instanceof String key && !key.startsWith("mapreduce.")) {
        keys.add(key);
      }
    }
    assertThat(keys).contains("importtsv.bulk.output", "create.table", "no.strict");

    Run run = runLoad(keys.stream().map(key -> "-D" + key + "=true").toList());

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err())
        .contains(keys.stream().map(key -> "\n  " + key + ": ").toList())
        .contains("importtsv.bulk.output: Use --prepare DIR")
        .doesNotContain("no equivalent");
    assertThat(RAW.cells(TABLE)).containsExactly("k f:b=old");
  }

  @Test
  void rejectsKnownAndUnknownOptionsInAConfigurationFile() throws IOException {
    Files.writeString(
        directory.resolve("job.xml"),
        """
        <configuration>
          <property><name>importtsv.dry.run</name><value>true</value></property>
          <property><name>importtsv.bulk.ouput</name><value>hfiles</value></property>
        </configuration>
        """);

    Run run = runLoad(List.of("-conf", "job.xml"));

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err())
        .contains("importtsv.dry.run: Use --dry-run", "importtsv.bulk.ouput: Remove it");
    assertThat(RAW.cells(TABLE)).containsExactly("k f:b=old");
  }

  @Test
  void theRemedyForSkipEmptyColumnsKeepsTheOldValue() throws IOException {
    assertThat(runLoad(List.of("-Dimporttsv.skip.empty.columns=true")).err())
        .contains("--null '' --on-null keep");

    runLoad(List.of("--null", "", "--on-null", "keep", "-Dhivebase.load.range.bytes=64m"))
        .succeeded();

    assertThat(RAW.cells(TABLE)).containsExactly("k f:a=new", "k f:b=old");
  }
}
