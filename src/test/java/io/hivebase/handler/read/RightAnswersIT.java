package io.hivebase.handler.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.TestSandbox;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The queries that Hive's own handler gets wrong. Each case has a family of one HBase table. */
class RightAnswersIT {
  private static final String TABLE = "right_answers";
  private static HandlerSession hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new HandlerSession("right_answers");
    hive.raw.create(
        TABLE, "s", "i", "sparse", "text", "ts", "bin", "dec", "width", "raw", "nul", "pair", "m");
    String[][] rows = {
      {"a", "1", "x"}, {"ab", "2", "x"}, {"b", "3", "y"},
      {"c", "4", "y"}, {"d", "5", "z"}, {"e", "6", "z"}
    };
    for (String[] row : rows) {
      hive.raw.put(TABLE, row[0] + " s:v=" + row[1], row[0] + " s:w=" + row[2]);
    }
    for (int key : new int[] {-10, -2, 0, 3, 7, 300}) {
      put(new Put(Bytes.toBytes(key)).addColumn(bytes("i"), bytes("v"), bytes("x")));
    }
    hive.map("s", "k string, v string, w string", TABLE, ":key,s:v,s:w");
    hive.map("i", "k int, v string", TABLE, ":key#b,i:v");
  }

  @AfterEach
  void resetSettings() throws SQLException {
    hive.execute(
        "SET hive.execution.engine=tez",
        "SET hive.cbo.enable=true",
        "SET hive.auto.convert.join=true");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  @Test
  void everyProjectionSeesTheRowsThatHaveAMappedCell() throws Exception {
    hive.raw.put(
        TABLE, "r1 sparse:age=18", "r1 sparse:sex=1", "r2 sparse:sex=2", "r3 sparse:other=3");
    hive.map("t", "k string, age int, sex int", TABLE, ":key,sparse:age,sparse:sex");
    assertThat(hive.rows("SELECT k, age FROM t")).containsExactly("r1 18", "r2 NULL");
    assertThat(hive.rows("SELECT k FROM t WHERE age IS NULL")).containsExactly("r2");
    assertThat(hive.rows("SELECT k FROM t")).containsExactly("r1", "r2");
    assertThat(hive.rows("SELECT count(*) FROM t")).containsExactly("2");
    assertThat(hive.rows("SELECT count(*) FROM t WHERE k > 'b' AND k < 'a'")).containsExactly("0");
  }

  @Test
  void mapReduceKeepsTheFiltersOfUnionsAndJoins() throws SQLException {
    hive.execute("SET hive.execution.engine=mr", "SET hive.auto.convert.join=false");
    assertThat(hive.rows("SELECT k FROM s WHERE k='a' UNION ALL SELECT k FROM s WHERE k='d'"))
        .containsExactly("a", "d");
    assertThat(hive.rows("SELECT a.k, b.k FROM s a JOIN s b ON a.w=b.w WHERE a.k='b' AND b.k='c'"))
        .containsExactly("b c");
    assertThat(hive.rows("SELECT s.k FROM s LEFT JOIN i ON s.w=i.v WHERE s.k>'c'"))
        .containsExactly("d", "e");
    // Now the task that scans one side of a self-join reads the other side too.
    hive.execute(
        "SET hive.auto.convert.join=true", "SET hive.auto.convert.join.use.nonstaged=true");
    assertThat(
            hive.rows(
                "SELECT b.k FROM s a LEFT JOIN s b ON concat(a.w, '') = concat(b.w, '') WHERE a.k='b'"))
        .containsExactly("b", "c");
  }

  @Test
  void aFunctionOfTheKeyIsNotTheKey() throws SQLException {
    assertThat(hive.rows("SELECT k FROM s WHERE reverse(k)='ba'")).containsExactly("ab");
    assertThat(hive.rows("SELECT k FROM s WHERE hex(k)='61'")).containsExactly("a");
    assertThat(hive.rows("SELECT k FROM s WHERE md5(k)='0cc175b9c0f1b6a831c399e269772661'"))
        .containsExactly("a");
    assertThat(hive.rows("SELECT k FROM s WHERE reverse(k)>='b'")).hasSize(5);
  }

  @Test
  void rangesCrossZeroAndBoundsCombine() throws SQLException {
    hive.execute("SET hive.cbo.enable=false");
    assertThat(hive.rows("SELECT k FROM i WHERE k>=-5 AND k<=5")).containsExactly("-2", "0", "3");
    assertThat(hive.rows("SELECT k FROM i WHERE k>=-20 AND k<0")).containsExactly("-10", "-2");
    assertThat(hive.rows("SELECT k FROM i WHERE k<=-5 AND k>=1")).isEmpty();
    assertThat(hive.rows("SELECT k FROM s WHERE k<'b' AND k<'e'")).containsExactly("a", "ab");
    assertThat(
            hive.rows(
                "SELECT k FROM s LATERAL VIEW explode(array(1)) t AS x WHERE k>'c' AND k>'a'"))
        .containsExactly("d", "e");
    // Now the task that scans one side of a self-join reads the other side too.
    hive.execute(
        "SET hive.auto.convert.join=true", "SET hive.auto.convert.join.use.nonstaged=true");
    assertThat(
            hive.rows(
                "SELECT b.k FROM s a LEFT JOIN s b ON concat(a.w, '') = concat(b.w, '') WHERE a.k='b'"))
        .containsExactly("b", "c");
  }

  @Test
  void aKeyIsFoundInEverySpelling() throws Exception {
    hive.raw.put(TABLE, "007 text:n=lead", "7 text:n=plain", "+8 text:n=plus", "70 text:n=other");
    hive.raw.put(TABLE, "1 text:d=one", "cd text:c=bare", "cd\\x20\\x20 text:c=padded");
    hive.map("t", "k int, v string", TABLE, ":key,text:n");
    assertThat(hive.rows("SELECT v FROM t WHERE k=7")).containsExactly("lead", "plain");
    assertThat(hive.rows("SELECT v FROM t WHERE k=8")).containsExactly("plus");
    assertThat(hive.rows("SELECT v FROM t WHERE k IN (7,8)")).hasSize(3);
    hive.map("t", "k double, v string", TABLE, ":key,text:d");
    assertThat(hive.rows("SELECT v FROM t WHERE k=1")).containsExactly("one");
    hive.map("t", "k char(4), v string", TABLE, ":key,text:c");
    assertThat(hive.rows("SELECT v FROM t WHERE k='cd'")).containsExactly("bare", "padded");
  }

  @Test
  void theTimestampIsThatOfTheWholeRowAndBatchesTearNoRow() throws Exception {
    byte[] f = bytes("ts");
    put(
        new Put(bytes("r1"))
            .addColumn(f, bytes("a"), 100, bytes("a1"))
            .addColumn(f, bytes("b"), 300, bytes("b1")));
    put(
        new Put(bytes("r2"))
            .addColumn(f, bytes("a"), 200, bytes("a2"))
            .addColumn(f, bytes("other"), 900, bytes("x")));
    hive.map(
        "t",
        "k string, a string, b string, ts bigint",
        TABLE,
        ":key,ts:a,ts:b,:timestamp",
        "'hbase.scan.batch'='1'",
        "'hbase.scan.cache'='1'");
    assertThat(hive.rows("SELECT * FROM t")).containsExactly("r1 a1 b1 300", "r2 a2 NULL 200");
    assertThat(hive.rows("SELECT k, a, ts FROM t WHERE a='a1'")).containsExactly("r1 a1 300");
    assertThat(hive.rows("SELECT k, ts FROM t")).containsExactly("r1 300", "r2 200");
    assertThat(hive.rows("SELECT * FROM t WHERE ts=999L")).isEmpty();
    assertThat(hive.rows("SELECT k FROM t WHERE ts>=150L AND ts<250L")).containsExactly("r2");
  }

  @Test
  void binaryKeysAndBinaryStructKeysAreReadAndSought() throws Exception {
    hive.raw.put(
        TABLE, "\\x01\\xFF bin:v=x", "\\x00\\x00\\x00\\x01\\x00\\x00\\x00\\x07 pair:v=raw");
    hive.map("t", "k binary, v string", TABLE, ":key#b,bin:v");
    assertThat(hive.rows("SELECT v FROM t WHERE k=unhex('01FF')")).containsExactly("x");
    hive.map("t", "k struct<user_id:int,seq:int>, v string", TABLE, ":key#b,pair:v");
    assertThat(hive.rows("SELECT * FROM t WHERE k.user_id=1"))
        .containsExactly("{\"user_id\":1,\"seq\":7} raw");
  }

  @Test
  void binaryCellsAreReadAsTheyWereWritten() throws Exception {
    hive.raw.put(
        TABLE, "r dec:d=\\x01\\x01\\x0F", "s dec:d=\\x02\\x03\\x12\\xD6\\x87", "r raw:b=abcd");
    hive.raw.put(TABLE, "\\x5CN nul:s=\\x5CN");
    hive.map("t", "k string, d decimal(10,2)", TABLE, ":key,dec:d#b");
    assertThat(hive.rows("SELECT d FROM t")).containsExactly("1.50", "12345.67");
    hive.map("t", "k string, b binary", TABLE, ":key,raw:b#b");
    assertThat(hive.rows("SELECT hex(b) FROM t")).containsExactly("61626364");
    hive.map("t", "k string, s smallint", TABLE, ":key,nul:s#b");
    assertThat(hive.rows("SELECT hex(k), s FROM t")).containsExactly("5C4E 23630");
  }

  @Test
  void anUnreadableCellIsAnErrorThatNamesIt() throws Exception {
    hive.raw.put(TABLE, "long width:v=\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x07", "long width:w=ok");
    hive.map("t", "k string, n int, w string", TABLE, ":key,width:v#b,width:w");
    for (String query : List.of("SELECT * FROM t", "SELECT sum(n) FROM t")) {
      assertThatThrownBy(() -> hive.rows(query))
          .hasMessageContainingAll(
              "Row \"long\"", "column n (INT)", "BIGINT", "hivebase.unreadable");
    }
    assertThat(hive.rows("SELECT k, w FROM t")).containsExactly("long ok");
    hive.map("t", "k string, n bigint", TABLE, ":key,width:v");
    assertThatThrownBy(() -> hive.rows("SELECT k FROM t WHERE n=7")).hasMessageContaining("#b");
    hive.execute("ALTER TABLE t SET TBLPROPERTIES ('hivebase.unreadable'='null')");
    assertThat(hive.rows("SELECT * FROM t")).containsExactly("long NULL");
  }

  @Test
  void mapsKeepEmptyValuesAndReportUnreadableQualifiers() throws Exception {
    hive.raw.put(TABLE, "r m:1=9", "r m:e=", "r m:tag_x=1", "other m:zzz=1");
    hive.map("t", "k string, m map<string,string>", TABLE, ":key,m:");
    assertThat(hive.rows("SELECT size(m), m['e']='' FROM t WHERE k='r'")).containsExactly("3 true");
    hive.map(
        "t",
        "k string, m map<string,int>",
        TABLE,
        ":key,m:tag_.*",
        "'hbase.columns.mapping.prefix.hide'='true'");
    assertThat(hive.rows("SELECT * FROM t")).containsExactly("r {\"x\":1}");
    assertThat(hive.rows("SELECT k FROM t")).containsExactly("r");
    hive.map("t", "k string, m map<int,string>", TABLE, ":key,m:");
    assertThatThrownBy(() -> hive.rows("SELECT m[1] FROM t WHERE k='r'"))
        .hasMessageContainingAll("Row \"r\"", "column m", "\"e\"");
    hive.execute("ALTER TABLE t SET TBLPROPERTIES ('hivebase.unreadable'='null')");
    assertThat(hive.rows("SELECT m FROM t WHERE k='r'")).containsExactly("{1:\"9\"}");
  }

  private static void put(Put put) throws Exception {
    try (Table table = TestSandbox.shared().hbase().getTable(TableName.valueOf(TABLE))) {
      table.put(put);
    }
  }

  private static byte[] bytes(String text) {
    return Bytes.toBytes(text);
  }
}
