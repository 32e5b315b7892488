package io.hivebase.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.HivebaseException;
import io.hivebase.load.row.RowFileWriter;
import io.hivebase.load.row.RowFiles;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.row.RowWriter;
import io.hivebase.mapping.TableMapping;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoaderTest {
  /** For loads that must leave it as it is. */
  private static LoadTable untouched;

  @BeforeAll
  static void create() throws IOException {
    untouched = LoadTable.create("load_untouched");
    untouched.put("old f:a=1");
  }

  private static void assertRefused(LoadOptions options, String message, String... lines)
      throws IOException {
    assertThatThrownBy(() -> untouched.load(options, lines))
        .isInstanceOf(HivebaseException.class)
        .hasMessageContaining(message);
    assertThat(untouched.cells()).containsExactly("old f:a=1");
    assertThat(untouched.staged()).isEmpty();
  }

  @Test
  void cellsCarryOneTimeAndMarkersTheOneBeforeButOnlyWhereSomethingCanBeOld() throws IOException {
    LoadTable table =
        new LoadTable(TestHBase.connection(), "load_times").create(f -> f.setMaxVersions(5));
    String large = "r a=" + LoadTable.LARGE + " b m p";
    long first = table.load(table.options().write(WriteMode.PUTS), large).timestamp();
    assertThat(table.raw()).containsExactly("r f:a Put " + first);

    long second = table.load(table.options(), "r a=2").timestamp();
    long third = table.load(table.options().write(WriteMode.HFILES), "r a b=3 m").timestamp();
    assertThat(table.raw())
        .containsExactly(
            "r f:a DeleteColumn " + (third - 1),
            "r f:a Put " + second,
            "r f:a Put " + first,
            "r f:b Put " + third,
            "r g: DeleteFamily " + (third - 1));
    try (Table open = table.hbase.getTable(table.name)) {
      assertThat(open.getScanner(new Scan().readAllVersions()).next().size()).isEqualTo(1);
    }

    table.load(table.options(), "s a=1 b @500", "t a=1 b @0");
    assertThat(table.raw()).endsWith("s f:a Put 500", "s f:b DeleteColumn 499", "t f:a Put 0");
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "MAPREDUCE"})
  void aFailureNamesItsPlaceAndChangesNothing(Engine engine) throws IOException {
    assertRefused(
        untouched.options().engine(engine),
        "line 1 and line 4: two different rows have the key \"k\". Nothing was loaded.",
        "k a=1",
        "x a=1",
        "y a=1",
        "k a=2");
    assertRefused(
        untouched.options().engine(engine),
        "line 2: a bad line. Nothing was loaded.",
        "k a=1",
        "!bad",
        "!bad",
        "!bad");
    assertRefused(
        untouched.options().engine(engine).maxRejects(1),
        "a bad line",
        "!bad",
        "k a=1",
        "j a=1",
        "!bad");
    assertRefused(untouched.options().engine(engine), "The source gave up.", "k a=1", "!fatal");
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "MAPREDUCE"})
  void aDryRunCountsAndHandsBackRejectsInOrder(Engine engine) throws IOException {
    List<String> rejects = new ArrayList<>();
    LoadOptions options = untouched.options().engine(engine).dryRun(true).maxRejects(3);
    options.rejects(reject -> rejects.add(reject.part() + "." + reject.position()));

    LoadResult result =
        untouched.load(options, "k a=1 b", "!bad", "k b a=1", "j a=1", "!bad", "!bad");

    assertThat(rejects).containsExactly("0.1", "2.0", "2.1");
    assertThat(List.of(result.read(), result.loaded(), result.rejected(), result.duplicates()))
        .containsExactly(6L, 2L, 3L, 1L);
    assertThat(untouched.cells()).containsExactly("old f:a=1");
    assertThat(untouched.staged()).isEmpty();
  }

  @Test
  void rowsThatHBaseCannotHoldAreRefused() throws IOException {
    assertRefused(untouched.options(), "the row key is empty", " a=1");
    assertRefused(untouched.options(), "the limit is 32767", "k".repeat(32768) + " a=1");
    assertRefused(
        untouched.options(), "column a (STRING): the cell", "k a=" + "v".repeat(10 << 20));
    assertRefused(untouched.options(), "two values for the cell \"x\"", "k m/x=1 m/x=2");
    assertRefused(untouched.options(), "cannot hold the timestamp -5", "k a=1 @-5");
    assertRefused(
        untouched.options().cells(true),
        "for the key \"k\" and the column \"g:x\"",
        "k m/x=1",
        "k m/y=2",
        "k m/x=3");
  }

  @Test
  void aTableOfMapsAloneRefusesARowWithoutValues() {
    TableMapping maps =
        TableMapping.of(
            List.of("k", "m"),
            List.of("string", "map<string,string>"),
            Map.of(
                TableMapping.COLUMNS_MAPPING,
                ":key,g:",
                TableMapping.TABLE_NAME,
                "load_untouched"));
    RowSource source = Script.of(maps, false, 1, List.of("k m"));
    assertThatThrownBy(() -> new Loader(untouched.hbase).load(maps, source, untouched.options()))
        .hasMessageContaining("line 1: the row has no value");
  }

  @Test
  void theTableAndTheStagingAreCheckedBeforeTheInputIsRead() throws IOException {
    LoadTable missing = new LoadTable(TestHBase.connection(), "load_missing");
    assertThatThrownBy(() -> missing.load(missing.options(), "!fatal"))
        .hasMessageContaining("load_missing does not exist");
    assertThat(missing.load(missing.options().dryRun(true), "k a=1").loaded()).isEqualTo(1);

    TableMapping other = TableMapping.fromImportTsv("load_untouched", "HBASE_ROW_KEY,F:a");
    assertThatThrownBy(() -> new Loader(untouched.hbase).check(other, untouched.options()))
        .hasMessageContaining("has no family F; it has f, g");

    Files.writeString(missing.staging.resolve("file"), "");
    assertRefused(untouched.options().staging(missing.folder("file")), "Cannot stage", "!fatal");
    assertRefused(untouched.options().prepare(missing.folder("")), "it is not empty", "!fatal");

    missing.create(family -> family);
    try (Admin admin = missing.hbase.getAdmin()) {
      admin.disableTable(missing.name);
    }
    assertThatThrownBy(() -> missing.load(missing.options(), "!fatal"))
        .hasMessageContaining("load_missing is disabled");
  }

  @Test
  void aClockFarFromTheClustersIsRefused() throws IOException {
    Configuration conf = TestHBase.configuration();
    conf.setLong("hbase.master.maxclockskew", -1);
    try (Connection strict = ConnectionFactory.createConnection(conf)) {
      assertThatThrownBy(() -> new Loader(strict).check(untouched.mapping, untouched.options()))
          .hasMessageContaining("This machine's clock is");
    }
  }

  @Test
  void cellsPastTheirTtlAreRefusedAndAReplicatedFamilyGetsPuts() throws Exception {
    LoadTable table =
        new LoadTable(TestHBase.connection(), "load_ttl")
            .create(f -> f.setTimeToLive(600).setScope(1));
    assertThatThrownBy(() -> table.load(table.options(), "j a=1", "k a=1 @1700000000"))
        .hasMessageContaining("line 2: row \"k\" has the time 1970-01-20")
        .hasMessageContaining("past the TTL of family f (600 s)");
    assertThatThrownBy(() -> table.load(table.options().write(WriteMode.HFILES), "!fatal"))
        .hasMessageContaining("family f is replicated");

    LoadResult result = table.load(table.options(), "k a=" + "v".repeat(1 << 20));
    assertThat(result.write()).isEqualTo(WriteMode.PUTS);
    assertThat(result.notes()).singleElement().asString().contains("family f is replicated");

    long expiry = System.currentTimeMillis() + 3000;
    table.load(table.options().prepare(table.folder("late")), "k b=1 @" + (expiry - 600_000));
    Thread.sleep(Math.max(0, expiry - System.currentTimeMillis() + 1));
    assertThatThrownBy(() -> table.commit(table.folder("late")))
        .hasMessageContaining("passed their family's TTL");
  }

  @Test
  void rowsThatOutgrowTheMemoryGoToMapReduce() throws IOException {
    LoadTable table = LoadTable.create("load_large");
    List<String> lines = IntStream.range(0, 30_000).mapToObj(i -> "k" + i + " a=" + i).toList();
    assertThatThrownBy(
            () -> table.load(table.options().memory(1 << 20).engine(Engine.LOCAL), 1000, lines))
        .hasMessageContaining("more than the 1 MB of memory");

    // More map tasks than a reducer merges at once.
    Configuration conf = TestHBase.configuration();
    conf.setInt("hivebase.load.task.bytes", 5000);
    LoadResult result;
    try (Connection hbase = ConnectionFactory.createConnection(conf)) {
      result = new LoadTable(hbase, "load_large").load(table.options().memory(1 << 20), 440, lines);
    }

    assertThat(result.engine()).isEqualTo(Engine.MAPREDUCE);
    assertThat(result.write()).isEqualTo(WriteMode.HFILES);
    assertThat(table.cells()).hasSize(30_000).contains("k29999 f:a=29999");
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("hivebase-load"));
  }

  @Test
  void stagedRowsComeBackInParts() throws IOException {
    LoadTable table = LoadTable.create("load_staged");
    try (RowFileWriter file =
        new RowFileWriter(Files.newOutputStream(table.staging.resolve("a b")))) {
      RowWriter row = RowWriter.rows(table.mapping, file);
      for (int i = 0; i < 1000; i++) {
        row.begin(i);
        row.value(1).write(new byte[10_000]);
        row.key().write(Bytes.toBytes(i));
        row.end();
      }
    }
    new RowFileWriter(Files.newOutputStream(table.staging.resolve("empty"))).close();
    Configuration conf = TestHBase.configuration();
    RowSource source = RowFiles.of(conf, List.of(table.folder("empty"), table.folder("a b")));

    LoadResult result =
        new Loader(table.hbase)
            .load(table.mapping, new RowFiles(conf, source.save()), table.options());

    assertThat(source.parts()).isEqualTo(3);
    assertThat(result.loaded()).isEqualTo(1000);
    assertThat(table.raw()).hasSize(1000);
  }
}
