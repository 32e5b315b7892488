package io.hivebase.handler.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.handler.write.HandlerSession;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestSandbox;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DdlIT {
  private static final RawTables RAW = new RawTables(TestSandbox.shared().hbase());
  private static HandlerSession hive;
  private static String theirs;

  @BeforeAll
  static void connect() throws Exception {
    hive = HandlerSession.inNewDatabase();
    theirs = hive.hbaseName("theirs");
    RAW.create(theirs, "f");
    RAW.put(theirs, "r f:a=1", "r f:b=2");
  }

  @AfterAll
  static void close() throws Exception {
    hive.close();
  }

  private static String over(String table, String more) {
    return " TBLPROPERTIES ('hbase.table.name'='" + table + "'" + more + ")";
  }

  private static void assertTheirsIsIntact() throws IOException {
    assertThat(RAW.cells(theirs)).containsExactly("r f:a=1", "r f:b=2");
  }

  @Test
  void createMakesTheNamespaceRegionsAndFamiliesAndDropRemovesTableAndSnapshot() throws Exception {
    String name = hive.database() + ":MixedCase";
    hive.run(
        "CREATE TABLE made (k int, a string, b string) OURS WITH SERDEPROPERTIES"
            + " ('hbase.columns.mapping'=':key#b,f:a,g:b', 'hbase.table.name'='"
            + name
            + "') TBLPROPERTIES ('hivebase.splits'='256, 1', 'hivebase.compression'='gz',"
            + " 'hivebase.block.encoding'='fast_diff', 'hivebase.versions'='3',"
            + " 'hivebase.ttl.g'='86400')",
        "INSERT INTO made VALUES (1, 'x', 'y')",
        "INSERT OVERWRITE TABLE made VALUES (2, 'x', 'y')");
    assertThat(hive.query("SELECT * FROM made")).containsExactly("2\tx\ty");
    TableName table = TableName.valueOf(name);
    try (Admin admin = RAW.hbase().getAdmin()) {
      assertThat(admin.getRegions(table))
          .extracting(region -> Bytes.toHex(region.getStartKey()))
          .containsExactlyInAnyOrder("", "00000001", "00000100");
      ColumnFamilyDescriptor[] families = admin.getDescriptor(table).getColumnFamilies();
      assertThat(families)
          .extracting(FamilySettings::describe)
          .containsExactly(
              "compression GZ, block encoding FAST_DIFF, versions 3, TTL 2147483647",
              "compression GZ, block encoding FAST_DIFF, versions 3, TTL 86400");
      assertThat(families[0].getConfiguration())
          .containsEntry("hbase.hstore.time.to.purge.deletes", "86400000");
      Pattern any = Pattern.compile(".*");
      assertThat(admin.listTableSnapshots(Pattern.compile(name), any)).hasSize(1);
      hive.run("DROP TABLE made");
      assertThat(admin.tableExists(table)).isFalse();
      assertThat(admin.listTableSnapshots(Pattern.compile(name), any)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          (k string, a string, b string) OURS(:key,f:a,f:a) | given twice
          (k string, a string) OURS(:key,f: a) | the space
          (k string, a binary) OURS(:key,f:a) | #b for raw bytes
          (k string, a date) OURS(:key,f:a#b) | no binary form
          (k string, a string) OURS(:key,f:a,f:b) | has no column
          (k string, a string) OURS(:key,.f:a) | cannot name a family
          (k string, a string) PARTITIONED BY (p int) OURS | PARTITIONED BY
          (k string, a string) CLUSTERED BY (k) INTO 2 BUCKETS OURS | CLUSTERED BY
          (k string, a string) OURS LOCATION '/tmp/hivebase-location' | LOCATION
          (k string, a string) OURS TBLPROPERTIES ('hivebase.tll'='5') | no table property hivebase.tll
          (k string, a string) OURS TBLPROPERTIES ('hivebase.ttl'='1d') | number of seconds
          (k string, a string) OURS TBLPROPERTIES ('hivebase.write'='put') | must be one of
          (k int, a string) OURS TBLPROPERTIES ('hivebase.splits'='1,x') | hivebase.splits
          (k int, a string) OURS TBLPROPERTIES ('hbase.table.name'='a b') | cannot name an HBase table
          """)
  void aRefusedCreateMakesNothing(String definition, String message) throws Exception {
    assertThatThrownBy(() -> hive.run("CREATE TABLE refused " + definition))
        .hasMessageContaining(message);
    assertThat(RAW.exists(hive.hbaseName("refused"))).isFalse();
    assertThat(hive.query("SHOW TABLES 'refused'")).isEmpty();
  }

  @Test
  void anExistingTableIsCheckedAndNeverHarmed() throws Exception {
    String create = "CREATE EXTERNAL TABLE ext (k string, a string) ";
    assertThatThrownBy(() -> hive.run("CREATE TABLE theirs (k string, a string) OURS(:key,f:a)"))
        .hasMessageContaining("CREATE EXTERNAL TABLE");
    assertThatThrownBy(() -> hive.run(create + "OURS(:key,g:a)" + over(theirs, "")))
        .hasMessageContainingAll("\"g:a\"", "no family g");
    assertThatThrownBy(() -> hive.run(create + "OURS(:key,f:A)" + over(theirs, "")))
        .hasMessageContainingAll("\"f:A\"", "named f:a");
    assertThatThrownBy(
            () -> hive.run(create + "OURS(:key,f:a)" + over(theirs, ", 'hivebase.ttl'='1'")))
        .hasMessageContaining("only set up new families");
    assertThatThrownBy(() -> hive.run(create + "OURS(:key,f:a)" + over("mistyped", "")))
        .hasMessageContainingAll("mistyped does not exist", "hivebase.create");
    String asSelect = over(theirs, ", 'EXTERNAL'='TRUE'") + " AS SELECT 'r' k, 'x' a";
    assertThatThrownBy(() -> hive.run("CREATE TABLE ext OURS(:key,f:a)" + asSelect))
        .hasMessageContainingAll("already exists", "and then INSERT");
    hive.run(
        create + "OURS(:key,f:a)" + over(theirs, ""),
        "ALTER TABLE ext SET TBLPROPERTIES ('EXTERNAL'='FALSE')",
        "DROP TABLE ext");
    assertTheirsIsIntact();
  }

  @Test
  void aManagedTableCannotBeRepointedAndDropsOnlyTheTableThatItMade() throws Exception {
    hive.run("CREATE TABLE mine (k string, a string) OURS(:key,f:a)");
    assertThatThrownBy(() -> hive.run("ALTER TABLE mine SET" + over(theirs, "")))
        .hasMessageContaining("would be left behind");
    RAW.create(hive.hbaseName("mine"), "f");
    hive.run("DROP TABLE mine");
    assertThat(RAW.exists(hive.hbaseName("mine"))).isTrue();
    assertTheirsIsIntact();
  }

  @Test
  void dropSucceedsWhenTheHBaseTableIsGone() throws Exception {
    hive.run("CREATE TABLE gone (k string, a string) OURS");
    RAW.drop(hive.hbaseName("gone"));
    hive.run("DROP TABLE gone");
    assertThat(hive.query("SHOW TABLES 'gone'")).isEmpty();
  }

  @Test
  void aCreateThatTheMetastoreRefusesTakesBackOnlyItsOwnTable() throws Exception {
    String fresh = hive.hbaseName("fresh");
    hive.run("CREATE TABLE taken (k string)");
    String definition = " TABLE taken (k string, a string) OURS(:key,f:a)";
    assertThatThrownBy(() -> hive.run("CREATE" + definition + over(fresh, "")))
        .hasMessageContaining("already exists");
    assertThatThrownBy(() -> hive.run("CREATE EXTERNAL" + definition + over(theirs, "")))
        .hasMessageContaining("already exists");
    assertThat(RAW.exists(fresh)).isFalse();
    assertTheirsIsIntact();
  }

  @Test
  void anExternalTableIsMadeOnRequestAndDeletedOnlyByPurge() throws Exception {
    String name = hive.hbaseName("wanted");
    String definition = "EXTERNAL TABLE wanted (k string, a string) OURS";
    hive.run(
        "CREATE TEMPORARY " + definition + over(name, ", 'hivebase.create'='true'"),
        "INSERT OVERWRITE TABLE wanted VALUES ('r', 'x')",
        "DROP TABLE wanted");
    assertThat(RAW.cells(name)).containsExactly("r d:a=x");
    RAW.drop(name);
    hive.run(
        "CREATE "
            + definition
            + over(name, ", 'hivebase.create'='true', 'external.table.purge'='true'"));
    assertThat(RAW.exists(name)).isTrue();
    hive.run("DROP TABLE wanted");
    assertThat(RAW.exists(name)).isFalse();
  }

  @Test
  void purgeIsRejectedForATableThatWasNotCreatedForTheHiveTable() throws Exception {
    String create = "CREATE EXTERNAL TABLE %s (k string, a string) OURS(:key,f:a)";
    String purge = ", 'external.table.purge'='true'";
    hive.run(
        create.formatted("mapped") + over(theirs, ""),
        create.formatted("owner")
            + over(hive.hbaseName("owned"), ", 'hivebase.create'='true'" + purge));
    for (String statement :
        List.of(
            create.formatted("purged") + over(theirs, purge),
            "ALTER TABLE mapped SET TBLPROPERTIES ('external.table.purge'='TRUE')",
            "ALTER TABLE owner SET" + over(theirs, ""))) {
      assertThatThrownBy(() -> hive.run(statement))
          .hasMessageContainingAll("external.table.purge", theirs, "was not created for it");
    }
    hive.run("DROP TABLE mapped", "DROP TABLE owner");
    assertThat(RAW.exists(hive.hbaseName("owned"))).isFalse();
    assertTheirsIsIntact();
  }

  @Test
  void purgeThatCameFromHivesHandlerDeletesNothing() throws Exception {
    hive.run(
        "CREATE EXTERNAL TABLE inherited (k string, a string) STOCK(:key,f:a)"
            + over(theirs, ", 'external.table.purge'='true'"),
        "ALTER TABLE inherited SET TBLPROPERTIES"
            + " ('storage_handler'='io.hivebase.handler.HivebaseStorageHandler')",
        "DROP TABLE inherited");
    assertTheirsIsIntact();
  }

  @Test
  void aManagedTableThatIsMadeExternalKeepsItsData() throws Exception {
    hive.run(
        "CREATE TABLE converted (k string, a string) OURS(:key,f:a)",
        "ALTER TABLE converted SET TBLPROPERTIES ('EXTERNAL'='TRUE')",
        "DROP TABLE converted",
        "CREATE TABLE commented (k string, a string) OURS(:key,f:a)",
        "ALTER TABLE commented SET TBLPROPERTIES ('comment'='EXTERNAL')",
        "DROP TABLE commented");
    assertThat(RAW.exists(hive.hbaseName("converted"))).isTrue();
    assertThat(RAW.exists(hive.hbaseName("commented"))).isFalse();
  }

  @Test
  void statementsThatTheHandlerLacksFailAndChangeNothing() throws Exception {
    hive.run(
        "CREATE TABLE kept (k string, a string) OURS(:key,f:a)",
        "INSERT INTO kept VALUES ('r', 'x')");
    for (String statement :
        List.of(
            "TRUNCATE TABLE kept",
            "DELETE FROM kept",
            "UPDATE kept SET a = 'y'",
            "ALTER TABLE kept RENAME TO renamed")) {
      assertThatThrownBy(() -> hive.run(statement), statement).isInstanceOf(SQLException.class);
    }
    assertThat(hive.query("SELECT * FROM kept")).containsExactly("r\tx");
  }

  @Test
  void addedColumnsAreMappedByNameAndCanBeRemapped() throws Exception {
    hive.run(
        "CREATE TABLE grown (k string, a int) OURS(:key,f:a)",
        "ALTER TABLE grown ADD COLUMNS (b string, c int)",
        "ALTER TABLE grown SET TBLPROPERTIES ('hbase.columns.mapping'=':key,f:a,f:b,g:c#b')",
        "ALTER TABLE grown ADD COLUMNS (e binary)",
        "INSERT INTO grown VALUES ('r', 1, 'x', 2, 'raw')");
    assertThat(RAW.cells(hive.hbaseName("grown")))
        .containsExactly("r f:a=1", "r f:b=x", "r g:c=\\x00\\x00\\x00\\x02", "r g:e=raw");
    assertThatThrownBy(
            () -> hive.run("ALTER TABLE grown SET TBLPROPERTIES ('hbase.columns.mapping'='f:a')"))
        .hasMessageContaining("column b has no entry");
    assertThatThrownBy(() -> hive.run("ALTER TABLE grown ADD COLUMNS (k2 int, a int)"))
        .hasMessageContaining("Duplicate column");
    assertThat(hive.query("SELECT k, a, b, c FROM grown")).containsExactly("r\t1\tx\t2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "EXTERNAL"})
  void aTableGoesBackToHivesHandlerWithItsData(String kind) throws Exception {
    String name = hive.hbaseName("back" + kind);
    hive.run(
        "CREATE %s TABLE back (k string, a int) OURS(:key,f:a#b)".formatted(kind)
            + over(name, ", 'hivebase.create'='true', 'external.table.purge'='true'"),
        "INSERT INTO back VALUES ('r', 7)");
    assertThat(String.join("", hive.query("SHOW CREATE TABLE back"))).contains(":key,f:a#b", name);
    hive.run(
        "ALTER TABLE back SET TBLPROPERTIES ('EXTERNAL' = 'TRUE', 'external.table.purge' = 'false')",
        "DROP TABLE back",
        "CREATE EXTERNAL TABLE back (k string, a int) STOCK(:key,f:a#b)" + over(name, ""));
    assertThat(hive.query("SELECT * FROM back")).containsExactly("r\t7");
    hive.run("DROP TABLE back");
  }

  @Test
  void oneStatementMovesATableOfHivesHandlerToOurs() throws Exception {
    hive.run(
        "CREATE EXTERNAL TABLE moved (k string, z string, a string) STOCK(:key,f:z,f:a)"
            + over(theirs, ""),
        "ALTER TABLE moved SET TBLPROPERTIES"
            + " ('storage_handler'='io.hivebase.handler.HivebaseStorageHandler')");
    assertThat(hive.query("SELECT k, z FROM moved")).containsExactly("r\tNULL");
  }
}
