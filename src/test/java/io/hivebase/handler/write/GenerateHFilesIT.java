package io.hivebase.handler.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** INSERT under {@code hive.hbase.generatehfiles=true}. */
class GenerateHFilesIT {
  private static final TestSandbox SANDBOX = TestSandbox.shared();
  private static final RawTables RAW = new RawTables(SANDBOX.hbase());
  private static final List<String> ORIGINAL_CELLS =
      List.of("k1 f:a=old", "k1 g:b=old", "other f:a=old");
  private static final String OVERWRITE = "INSERT OVERWRITE TABLE t SELECT 'k1', 'new', 'new'";

  @TempDir Path directory;
  private HandlerSession hive;
  private String table;

  @BeforeEach
  void createTable() throws Exception {
    hive = HandlerSession.inNewDatabase();
    table = hive.hbaseName("t");
    hive.run(
        "CREATE TABLE t (k string, a string, b string) OURS(:key,f:a,g:b)",
        "SET hive.hbase.generatehfiles=true");
    RAW.put(table, ORIGINAL_CELLS.toArray(String[]::new));
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  private void bulkLoad(Path parent) throws IOException {
    BulkLoadHFiles.create(SANDBOX.configuration())
        .bulkLoad(TableName.valueOf(table), new org.apache.hadoop.fs.Path(parent.toUri()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void writesHFilesForTheBulkLoadToolAndLeavesTheTableUnchanged(String engine) throws Exception {
    Path parent = directory.resolve("new/hfiles");
    try (Admin admin = SANDBOX.hbase().getAdmin()) {
      TableDescriptor descriptor = admin.getDescriptor(TableName.valueOf(table));
      hive.run(
          "ALTER TABLE t SET TBLPROPERTIES ('hfile.family.path'='" + directory + "/unused/f')",
          "SET hive.execution.engine=" + engine,
          "SET hfile.family.path=" + parent.resolve("f"),
          "INSERT OVERWRITE TABLE t SELECT stack(2, 'k2', 'x', 'y', 'k1', 'new', string(NULL))");

      assertThat(RAW.cells(table)).isEqualTo(ORIGINAL_CELLS);
      assertThat(admin.getDescriptor(TableName.valueOf(table))).isEqualTo(descriptor);
      assertThat(admin.listSnapshots()).noneMatch(s -> s.getTableNameAsString().equals(table));
    }
    assertThat(directory.toFile().list()).containsExactly("new");
    assertThat(parent.toFile().list()).containsExactlyInAnyOrder("f", "g");

    bulkLoad(parent);
    assertThat(RAW.cells(table))
        .containsExactly("k1 f:a=new", "k2 f:a=x", "k2 g:b=y", "other f:a=old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void readsThePathFromTheTablePropertyAndAcceptsAnEmptyDirectory(String engine) throws Exception {
    Path familyDirectory = Files.createDirectory(directory.resolve("g"));
    hive.run(
        "SET hive.execution.engine=" + engine,
        "ALTER TABLE t SET TBLPROPERTIES ('hfile.family.path'='" + familyDirectory + "')",
        "INSERT OVERWRITE TABLE t SELECT * FROM t WHERE a = 'absent'");
    assertThat(familyDirectory).isEmptyDirectory();

    hive.run("INSERT INTO t (k, b) VALUES ('k1', 'new')");
    assertThat(RAW.cells(table)).isEqualTo(ORIGINAL_CELLS);
    assertThat(directory.toFile().list()).containsExactly("g");

    bulkLoad(directory);
    assertThat(RAW.cells(table)).containsExactly("k1 f:a=old", "k1 g:b=new", "other f:a=old");

    hive.run("SET hive.hbase.generatehfiles=false", OVERWRITE);
    assertThat(RAW.cells(table)).containsExactly("k1 f:a=new", "k1 g:b=new");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void rejectsAMissingOrOccupiedPathAndDeletesNothing(String engine) throws Exception {
    hive.run("SET hive.execution.engine=" + engine);
    assertThatThrownBy(() -> hive.run(OVERWRITE))
        .hasMessageContaining("hfile.family.path is not set");

    Path existing = Files.createDirectory(directory.resolve("g")).resolve("existing");
    Files.writeString(existing, "kept");
    assertPathRejected(directory.resolve("h"), "a column family that the table maps: f, g");
    assertPathRejected(directory.resolve("g"), "/g: it exists and is not an empty directory");
    // The directory of the other family is occupied.
    assertPathRejected(directory.resolve("f"), "/g: it exists and is not an empty directory");
    assertPathRejected(existing.resolve("f"), "whose parent directory you can write to");

    assertThat(directory.toFile().list()).containsExactly("g");
    assertThat(existing).hasContent("kept");
    assertThat(RAW.cells(table)).isEqualTo(ORIGINAL_CELLS);
  }

  private void assertPathRejected(Path familyPath, String expectedMessage) throws SQLException {
    hive.run("SET hfile.family.path=" + familyPath);
    assertThatThrownBy(() -> hive.run(OVERWRITE)).hasMessageContaining(expectedMessage);
  }

  @Test
  void aFailedStatementLeavesNoFile() throws Exception {
    hive.run("SET hfile.family.path=" + directory.resolve("f"));
    assertThatThrownBy(() -> hive.run("INSERT INTO t VALUES ('k', '1', '1'), ('k', '2', '2')"))
        .hasMessageContaining("Make the keys unique");
    assertThatThrownBy(() -> hive.run("CREATE TABLE copy OURS(:key,f:a,g:b) AS SELECT * FROM t"))
        .hasMessageContaining("Create the table and then INSERT");
    hive.run("SET hive.hbase.generatehfiles=ture");
    assertThatThrownBy(() -> hive.run(OVERWRITE)).hasMessageContaining("Set it to true or false");

    assertThat(directory).isEmptyDirectory();
    assertThat(RAW.exists(hive.hbaseName("copy"))).isFalse();
    assertThat(RAW.cells(table)).isEqualTo(ORIGINAL_CELLS);
  }
}
