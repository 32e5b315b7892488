package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.handler.write.HandlerSession;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code load --replace} needs every mapped column in its input. */
class ReplaceInputIT {
  private static final TestSandbox SANDBOX = TestSandbox.shared();
  private static final RawTables RAW = new RawTables(SANDBOX.hbase());
  private static final String TABLE = "replace_input";
  private static final String COLUMNS = " --columns HBASE_ROW_KEY,f:qty,f:note";
  private static final List<String> ORIGINAL_CELLS =
      List.of("a f:note=keep me", "a f:qty=1", "a g:tag=x");

  @TempDir Path directory;

  @BeforeEach
  void createTable() throws IOException {
    RAW.create(TABLE, "f", "g");
    RAW.put(TABLE, ORIGINAL_CELLS.toArray(String[]::new));
    Files.writeString(directory.resolve("partial.csv"), "id,qty\na,2\n");
    Files.writeString(directory.resolve("full.csv"), "id,note,qty\nb,new,3\n");
  }

  private Run runReplace(String arguments) {
    return Run.of(
        SANDBOX.command(("load --replace " + arguments).split(" ")).directory(directory.toFile()));
  }

  private void assertRejected(String arguments, int exitCode, String... messages)
      throws IOException {
    Run run = runReplace(arguments);
    assertThat(run.err()).contains(messages).doesNotContain("left as they are");
    assertThat(run.exit()).isEqualTo(exitCode);
    assertThat(RAW.cells(TABLE)).isEqualTo(ORIGINAL_CELLS);
  }

  @Test
  void everyFileNeedsEveryColumn() throws IOException {
    String message = "partial.csv:1: the file lacks the mapped column(s) f:note,";
    String target = " --hbase-table " + TABLE + COLUMNS;
    assertRejected("full.csv partial.csv" + target, 1, message, "load without --replace");
    assertRejected("partial.csv --dry-run" + target, 1, message);
    assertRejected("partial.csv --prepare staged" + target, 1, message);
    assertRejected("partial.csv --create --hbase-table replace_absent" + COLUMNS, 1, message);
    assertRejected("full.csv --on-null keep" + target, 2, "--on-null keep cannot be combined");
    assertThat(directory.resolve("staged")).doesNotExist();
    assertThat(RAW.exists("replace_absent")).isFalse();

    runReplace("partial.csv --hbase-table " + TABLE + " --columns HBASE_ROW_KEY,f:qty").succeeded();
    assertThat(RAW.cells(TABLE)).containsExactly("a f:note=keep me", "a f:qty=2", "a g:tag=x");
  }

  @Test
  void aFamilyMapNeedsTheFormatCellsAndARecord() throws Exception {
    try (HandlerSession hive = HandlerSession.inNewDatabase()) {
      hive.run(
          "CREATE EXTERNAL TABLE t (id string, qty int, note string, tags map<string,string>)"
              + " OURS(:key,f:qty,f:note,g:) TBLPROPERTIES ('hbase.table.name'='"
              + TABLE
              + "')");
      String target = " --table " + hive.database() + ".t";
      Files.writeString(directory.resolve("headless.csv"), "b,3,new\n");
      assertRejected("headless.csv" + target, 1, "column(s) tags,", "use --format cells");

      Path cells = Files.writeString(directory.resolve("cells.txt"), "b\tf:qty\t3\n");
      assertRejected("cells.txt --format cells" + target, 1, "column(s) note, tags,", "NULL");
      assertRejected("cells.txt --format cells --hbase-table " + TABLE, 1, "column(s) g:,");

      Files.writeString(cells, "b\tf:note\t\\N\nb\tg:tag\t\\N\nb\tf:qty\t3\nc\tf:qty\t4\n");
      runReplace("cells.txt --format cells" + target).succeeded();
      assertThat(RAW.cells(TABLE)).containsExactly("b f:qty=3", "c f:qty=4");
    }
  }
}
