package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.Sql;
import io.hivebase.testing.TestSandbox;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands load and commit, as processes against a sandbox. */
class LoadCommandIT {
  private static final String STOCK = "'org.apache.hadoop.hive.hbase.HBaseStorageHandler'";
  private static final TestSandbox SANDBOX = TestSandbox.shared();
  private static final RawTables TABLES = new RawTables(SANDBOX.hbase());

  @TempDir Path folder;

  @BeforeAll
  static void createTables() throws Exception {
    try (Connection hive = SANDBOX.connect()) {
      Sql.execute(
          hive,
          "ADD JAR " + SANDBOX.jar(),
          "DROP DATABASE IF EXISTS loads CASCADE",
          "CREATE DATABASE loads",
          "CREATE TABLE loads.plain (id string)",
          "CREATE TABLE loads.users (id string, name string, age int) STORED BY"
              + " 'io.hivebase.handler.HivebaseStorageHandler' WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:name,f:age')",
          """
          CREATE TABLE loads.typed (k struct<a:string,b:int> COMMENT 'two\\nlines', t tinyint,
            s smallint, i int, l bigint, f float, d double, m decimal(6,2), y boolean, c char(3),
            v varchar(5), `day` date, ts timestamp, bin binary, tags map<string,int>)
          ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY ' ' STORED BY %s
          WITH SERDEPROPERTIES ('hbase.columns.mapping' =
            ':key,f:t,f:s#b,f:i#b,f:l#b,f:f#b,f:d,f:m,f:y#b,f:c,f:名,
             f:day,f:ts,f:bin#b,g:')
          """
              .formatted(STOCK));
    }
  }

  /** Runs in the test's folder. The words are split at spaces. */
  private Run run(String words, String... javaOptions) {
    ProcessBuilder command = SANDBOX.command(words.split(" ")).directory(folder.toFile());
    command.environment().put("HIVEBASE_OPTS", String.join(" ", javaOptions));
    return Run.of(command);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  @Test
  void hiveReadsBackEveryTypeAndAMapLoadedAsCells() throws Exception {
    write(
        "typed.csv",
        """
        a;b;t;s;i;l;f;d;m;y;c;v;day;ts;bin
        x;07;-1;2;3;4;1.5;1e3;12.5;TRUE;ab;"a;b";31/01/2026;2026-01-31T10:20:30.5;AP8=
        """);
    run("load typed.csv --table loads.typed --write hfiles").succeeded();
    write("more.txt", "x\t7\tg:one\t+1\n");
    run("load more.txt --table loads.typed --format cells").succeeded();

    assertThat(TABLES.cells("loads.typed"))
        .contains("x 7 f:i=\\x00\\x00\\x00\\x03", "x 7 f:\\xE5\\x90\\x8D=a;b", "x 7 g:one=1");
    try (Connection hive = SANDBOX.connect()) {
      assertThat(
              Sql.query(
                  hive, "SELECT k,t,s,i,l,f,d,m,y,c,v,`day`,ts,hex(bin),tags FROM loads.typed"))
          .containsExactly(
              "{\"a\":\"x\",\"b\":7}\t-1\t2\t3\t4\t1.5\t1000.0\t12.50\ttrue\tab \ta;b\t2026-01-31"
                  + "\t2026-01-31 10:20:30.5\t00FF\t{\"one\":1}");
    }
  }

  @Test
  void aBadLineLoadsNothingUnlessItIsSetAside() throws Exception {
    write("users.csv", "id,name,age\n1,Al,30\n2,\"B\no\",4O\n1,Al,30\n3,Cy,\n");
    Run failed = run("load users.csv --table loads.users");
    assertThat(failed.exit()).isEqualTo(1);
    assertThat(failed.err())
        .contains("users.csv:3: column age (INT): cannot read \"4O\"", "--max-rejects")
        .doesNotContain("Exception");
    assertThat(
            run("load users.csv --table loads.users --max-rejects 1 --dry-run").succeeded().out())
        .contains("4 read = 2 loaded + 1 rejected + 1 duplicates");
    assertThat(TABLES.cells("loads.users")).isEmpty();

    Run loaded =
        run(
            "load users.csv --table loads.users --max-rejects 1 --rejects bad.csv --json",
            "-Doozie.action.output.properties=oozie.properties");
    assertThat(loaded.succeeded().out())
        .startsWith("{\"status\":\"loaded\",\"table\":\"loads.users\",")
        .contains("\"read\":4,\"loaded\":2,\"rejected\":1,\"duplicates\":1,");
    assertThat(TABLES.cells("loads.users"))
        .containsExactly("1 f:age=30", "1 f:name=Al", "3 f:name=Cy");
    assertThat(Files.readString(folder.resolve("bad.csv")))
        .startsWith("file,line,reason,text\nusers.csv,3,\"column age (INT): cannot read \"\"4O\"\"")
        .endsWith(",\"2,\"\"B\no\"\",4O\"\n");
    Properties oozie = new Properties();
    try (Reader in = Files.newBufferedReader(folder.resolve("oozie.properties"))) {
      oozie.load(in);
    }
    assertThat(oozie).containsEntry("loaded", "2").containsEntry("rejects", "bad.csv");
  }

  @Test
  void withoutHiveInTwoStepsAndThenAsCells() throws Exception {
    TABLES.drop("loadns:two");
    write("rows.tsv", "b\tBo\t2\na\tAl\t1\na\tAl\t9\n");
    String load = "load rows.tsv --hbase-table loadns:two --columns HBASE_ROW_KEY,f:name,g:age";
    assertThat(run(load).err()).contains("HBase has no table loadns:two", "--create");
    assertThat(run(load + " --create").err())
        .contains("rows.tsv:2", "rows.tsv:3", "--on-duplicate");
    run(load + " --on-duplicate last --engine mapreduce --prepare staged").succeeded();
    assertThat(TABLES.cells("loadns:two")).isEmpty();
    assertThat(run("commit staged").succeeded().out()).contains("3 read = 2 loaded");

    write("cells.csv", "c\\x00\tg:x\t\\xFF\nb\tf\tname\t\\N\n");
    run("load cells.csv --format cells --hbase-table loadns:two").succeeded();
    assertThat(TABLES.cells("loadns:two"))
        .containsExactly("a f:name=Al", "a g:age=9", "b g:age=2", "c\\x00 g:x=\\xFF");
  }

  @Test
  void anUnclosedQuoteInAGigabyteIsRefusedInASmallHeap() throws Exception {
    Path file = folder.resolve("huge.csv");
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      out.write("1,Al,30\n2,\"Bo,31\n");
      for (int i = 3; i < 2_000_000; i++) {
        out.write(i + ",somebody,40\n");
      }
    }
    // The rest is a hole, which costs no time to write.
    try (RandomAccessFile huge = new RandomAccessFile(file.toFile(), "rw")) {
      huge.setLength(1L << 30);
    }
    Run run = run("load huge.csv --table loads.users --max-rejects 10", "-Xmx512m");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("huge.csv:2: the quote that opens field 2 is never closed");
  }

  @Test
  void aWrongCallOrTableGetsOneSentence() throws Exception {
    write("a.csv", "1,Al,30\n");
    for (List<String> call :
        List.of(
            List.of("2", "", "either --table or --hbase-table"),
            List.of("2", " --table t --encoding nope", "no charset called nope"),
            List.of("1", " --table loads.users --delimiter ; --max-rejects 9", "Every record was"),
            List.of("1", " --table loads.missing", "Hive has no table loads.missing"),
            List.of("1", " --table loads.plain", "is not stored in HBase"),
            List.of("1", " --table loads.users --rejects ./a.csv", "would overwrite the input"))) {
      Run run = run("load a.csv" + call.get(1));
      assertThat(run.err()).contains(call.get(2));
      assertThat(run.exit()).isEqualTo(Integer.parseInt(call.get(0)));
    }
  }
}
