package io.hivebase.handler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.handler.write.HandlerSession;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsIT {
  private final RawTables raw = new RawTables(TestSandbox.shared().hbase());

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void setOverridesThePropertyForWritesAndReads(String engine) throws Exception {
    try (HandlerSession hive = HandlerSession.inNewDatabase()) {
      String insert = "INSERT INTO t VALUES ('r', 1), ('r', 2)";
      hive.run(
          "SET hive.execution.engine=" + engine,
          "CREATE TABLE t (k string, n int) OURS TBLPROPERTIES ('hivebase.on.duplicate'='first',"
              + " 'hivebase.read'='servers', 'hivebase.unreadable'='null')",
          "SET hivebase.on.duplicate=last",
          insert);
      assertThat(hive.query("SELECT n FROM t")).containsExactly("2");
      hive.run("RESET hivebase.on.duplicate", insert);
      raw.put(hive.hbaseName("t"), "s d:n=text");
      assertThat(hive.query("SELECT sum(n) FROM t")).containsExactly("1");
      hive.run("ALTER TABLE t UNSET TBLPROPERTIES ('hivebase.on.duplicate')");
      assertThatThrownBy(() -> hive.run(insert)).hasMessageContaining("SET hivebase.on.duplicate");
      hive.run("SET hivebase.unreadable=error");
      assertThatThrownBy(() -> hive.query("SELECT n FROM t")).hasMessageContaining("column n");
    }
  }

  @Test
  void setAppliesToNewFamiliesAndLeavesExistingOnes() throws Exception {
    try (HandlerSession hive = HandlerSession.inNewDatabase();
        Admin admin = raw.hbase().getAdmin()) {
      raw.create(hive.hbaseName("t"), "f");
      hive.run(
          "SET hivebase.create=true",
          "SET hivebase.versions=7",
          "CREATE EXTERNAL TABLE t (k string, a string, b string) OURS(:key,f:a,g:b)");
      var families =
          admin.getDescriptor(TableName.valueOf(hive.hbaseName("t"))).getColumnFamilies();
      assertThat(families[0].getMaxVersions()).isNotEqualTo(7);
      assertThat(families[1].getMaxVersions()).isEqualTo(7);
    }
  }

  @Test
  void anUnknownNameFailsEachStatementUntilTheAdvisedReset() throws Exception {
    try (HandlerSession hive = HandlerSession.inNewDatabase()) {
      hive.run("CREATE TABLE t (k string, n int) OURS", "SET hivebase.on.duplicates=last");
      for (String statement :
          new String[] {
            "SELECT * FROM t",
            "INSERT INTO t VALUES ('r', 1)",
            "CREATE TABLE u (k string, n int) OURS"
          }) {
        assertThatThrownBy(() -> hive.run(statement), statement)
            .hasMessageContainingAll("no setting", "RESET hivebase.on.duplicates");
      }
      hive.run("RESET hivebase.on.duplicates");
      assertThat(hive.query("SELECT * FROM t")).isEmpty();
    }
  }

  @Test
  void aCommandRejectsASettingThatItWouldIgnore() {
    Run unknown = TestSandbox.shared().hivebase("scan", "t", "-Dhivebase.stagingdir=/tmp");
    assertThat(unknown.exit()).isEqualTo(2);
    assertThat(unknown.err()).contains("no setting hivebase.stagingdir", "hivebase.staging.dir");
    Run load =
        TestSandbox.shared()
            .hivebase("load", "rows.csv", "--table=t", "-Dhivebase.on.duplicate=last");
    assertThat(load.exit()).isEqualTo(2);
    assertThat(load.err()).contains("hivebase.on.duplicate", "--on-duplicate");
  }
}
