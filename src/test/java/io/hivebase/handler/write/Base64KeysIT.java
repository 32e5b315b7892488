package io.hivebase.handler.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestSandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hive 3 pads the base64 of a BINARY key and Hive 4 does not. */
class Base64KeysIT {
  private final RawTables raw = new RawTables(TestSandbox.shared().hbase());
  @TempDir Path directory;

  @Test
  void aWriteUpdatesTheRowUnderEitherEncoding() throws Exception {
    try (HandlerSession hive = HandlerSession.inNewDatabase()) {
      String table = hive.hbaseName("t");
      hive.run("CREATE TABLE t (k binary, a string, b string, c string) OURS(:key#s,f:a,f:b,f:c)");
      raw.put(table, "YQ f:a=old", "YQ f:b=old", "YQ f:c=kept");
      raw.put(table, "Yg== f:a=old", "Yg== f:b=old", "Yg== f:c=kept");
      raw.put(table, "Yw f:a=old", "Yw== f:a=old");
      hive.run(
          "INSERT INTO t (k, a, b) VALUES ('a', '1', NULL), ('b', '2', NULL), ('c', '3', NULL)");
      assertThat(raw.cells(table))
          .containsExactly(
              "YQ f:a=1", "YQ f:c=kept", "Yg== f:a=2", "Yg== f:c=kept", "Yw f:a=3", "Yw== f:a=3");

      load(hive, "t", "k,a\nYQ==,4\nYg,5\n");
      assertThat(hive.query("SELECT string(k), a, c FROM t WHERE c = 'kept'"))
          .containsExactly("a\t4\tkept", "b\t5\tkept");
      assertThat(raw.cells(table)).hasSize(6);
    }
  }

  @Test
  void aFieldOfAStructKeyIsFoundUnderEitherEncoding() throws Exception {
    try (HandlerSession hive = HandlerSession.inNewDatabase()) {
      hive.run("CREATE TABLE t (k struct<id:binary,n:int>, a string) OURS(:key#s,f:a)");
      raw.put(hive.hbaseName("t"), "YQ\\x021 f:a=old", "Yg==\\x021 f:a=old");
      hive.run(
          "INSERT INTO t SELECT named_struct('id', binary(id), 'n', 1), 'new'"
              + " FROM (SELECT explode(array('a', 'b')) id) ids");
      assertThat(raw.cells(hive.hbaseName("t")))
          .containsExactly("YQ\\x021 f:a=new", "Yg==\\x021 f:a=new");
    }
  }

  @Test
  void theStockHandlerOfThisHiveUpdatesRowsThatWeInsertedOrLoaded() throws Exception {
    try (HandlerSession hive = HandlerSession.inNewDatabase()) {
      hive.run(
          "CREATE TABLE t (k binary, a string) OURS(:key#s,f:a)",
          "CREATE EXTERNAL TABLE stock (k binary, a string) STOCK(:key#s,f:a)"
              + " TBLPROPERTIES ('hbase.table.name'='%s')".formatted(hive.hbaseName("t")),
          "INSERT INTO t VALUES ('a', 'ours')");
      load(hive, "t", "k,a\nYg==,ours\n");
      hive.run("INSERT INTO stock VALUES ('a', 'stock'), ('b', 'stock')");
      String padding = TestSandbox.getHiveVersion() == 3 ? "==" : "";
      assertThat(raw.cells(hive.hbaseName("t")))
          .containsExactly("YQ" + padding + " f:a=stock", "Yg" + padding + " f:a=stock");
    }
  }

  private void load(HandlerSession hive, String table, String csv) throws Exception {
    Path file = Files.writeString(directory.resolve("rows.csv"), csv);
    TestSandbox.shared()
        .hivebase(
            "load", file.toString(), "--table", hive.database() + "." + table, "--write=hfiles")
        .succeeded();
  }
}
