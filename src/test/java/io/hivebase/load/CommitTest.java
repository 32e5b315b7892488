package io.hivebase.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.tool.BulkLoadHFilesTool;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;

class CommitTest {
  private static final List<String> LINES =
      IntStream.range(100, 1000).mapToObj(i -> "k" + i + " a=" + i + " m/x=" + i).toList();
  private static final List<String> CELLS =
      IntStream.range(100, 1000)
          .boxed()
          .flatMap(i -> List.of("k" + i + " f:a=" + i, "k" + i + " g:x=" + i).stream())
          .toList();

  private static Path prepare(LoadTable table, String name) {
    table.load(table.options().write(WriteMode.HFILES).prepare(table.folder(name)), 100, LINES);
    return table.folder(name);
  }

  private static void split(LoadTable table, String key) throws Exception {
    try (Admin admin = table.hbase.getAdmin()) {
      byte[] point = Bytes.toBytes(key);
      byte[] region =
          table
              .hbase
              .getRegionLocator(table.name)
              .getRegionLocation(point, true)
              .getRegion()
              .getRegionName();
      admin.splitRegionAsync(region, point).get();
    }
  }

  @Test
  void aCommitFollowsRegionsThatSplitAndCannotBeRepeated() throws Exception {
    LoadTable table = LoadTable.create("commit_split", "k500");
    Path folder = prepare(table, "load");
    assertThat(table.cells()).isEmpty();
    assertThat(Files.getPosixFilePermissions(table.staging.resolve("load")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    split(table, "k200");
    split(table, "k300");

    assertThat(table.commit(folder).loaded()).isEqualTo(900);

    assertThat(table.cells()).isEqualTo(CELLS);
    assertThat(table.staged()).isEmpty();
    assertThatThrownBy(() -> table.commit(folder)).hasMessageContaining("no prepared load");
  }

  @Test
  void hbasesOwnToolLoadsAPreparedFolderWithTheFamilysSettings() throws Exception {
    LoadTable table =
        new LoadTable(TestHBase.connection(), "commit_stock")
            .create(
                family ->
                    family
                        .setCompressionType(Compression.Algorithm.GZ)
                        .setDataBlockEncoding(DataBlockEncoding.FAST_DIFF)
                        .setBloomFilterType(BloomType.ROWCOL),
                "k500");
    Path folder = prepare(table, "load");
    Configuration conf = TestHBase.configuration();
    Path file = new Path(table.files("load", "f").get(0).toUri());
    try (HFile.Reader reader =
        HFile.createReader(FileSystem.getLocal(conf), file, CacheConfig.DISABLED, true, conf)) {
      assertThat(reader.getTrailer().getCompressionCodec()).isEqualTo(Compression.Algorithm.GZ);
      assertThat(reader.getDataBlockEncoding()).isEqualTo(DataBlockEncoding.FAST_DIFF);
      assertThat(reader.getHFileInfo().get(HStoreFile.BLOOM_FILTER_TYPE_KEY))
          .asString()
          .isEqualTo("ROWCOL");
    }

    String[] arguments = {folder.toString(), "commit_stock"};
    assertThat(ToolRunner.run(conf, new BulkLoadHFilesTool(conf), arguments)).isZero();
    assertThat(table.cells()).isEqualTo(CELLS);

    // As after a kill between a region's taking a file and the journal's entry.
    Files.deleteIfExists(java.nio.file.Path.of(file.toUri()));
    table.commit(folder);
    assertThat(table.cells()).isEqualTo(CELLS);
  }

  @Test
  void aDamagedFolderIsRefusedBeforeAnythingIsLoaded() throws IOException {
    LoadTable table = LoadTable.create("commit_damaged", "k500");
    Path folder = prepare(table, "load");
    java.nio.file.Path file = table.files("load", "g").get(1);
    java.nio.file.Path manifest = table.staging.resolve("load/hivebase.manifest");

    Files.write(file, new byte[3]);
    assertThatThrownBy(() -> table.commit(folder)).hasMessageContaining("has 3 bytes");
    Files.delete(file);
    assertThatThrownBy(() -> table.commit(folder)).hasMessageContaining(file + " is gone");
    Files.writeString(manifest, Files.readString(manifest).replace("\nformat=1", "\nformat=2"));
    assertThatThrownBy(() -> table.commit(folder)).hasMessageContaining("has format 2");
    Files.delete(manifest);
    assertThatThrownBy(() -> table.commit(folder)).hasMessageContaining("not prepared to its end");
    assertThat(table.cells()).isEmpty();
  }

  @Test
  void anEmptyTableIsSplitEvenlyForSortedReversedAndSkewedInput() throws Exception {
    List<String> sorted = IntStream.range(0, 4000).mapToObj(i -> "k%05d a=1".formatted(i)).toList();
    List<String> reversed = new ArrayList<>(sorted);
    Collections.reverse(reversed);
    List<String> skewed = new ArrayList<>();
    IntStream.range(0, 4000)
        .forEach(i -> skewed.add("%c%05d a=1".formatted(i < 3800 ? 'k' : 'z', i)));
    Collections.shuffle(skewed, new Random(1));
    Configuration conf = TestHBase.configuration();
    conf.setInt("hivebase.load.range.bytes", 10_000);
    try (Connection hbase = ConnectionFactory.createConnection(conf)) {
      LoadTable table = new LoadTable(hbase, "commit_balance").create(family -> family, "a");
      int run = 0;
      for (List<String> lines : List.of(sorted, reversed, skewed)) {
        // One part stands for a file that cannot be split.
        for (int linesPerPart : new int[] {50, 4000}) {
          String name = "load" + run++;
          LoadOptions options =
              table.options().engine(Engine.MAPREDUCE).prepare(table.folder(name));
          table.load(options, linesPerPart, lines);
          List<Long> sizes = table.files(name, "f").stream().map(f -> f.toFile().length()).toList();
          assertThat(sizes).hasSize(4);
          assertThat(Collections.max(sizes)).isLessThan(Collections.min(sizes) * 3 / 2);
        }
      }
    }

    conf.setInt("hivebase.load.range.bytes", 16_000);
    conf.setInt("hbase.hregion.max.filesize", 80_000);
    try (Connection hbase = ConnectionFactory.createConnection(conf)) {
      LoadTable table = new LoadTable(hbase, "commit_presplit").create(family -> family);
      LoadResult result = table.load(table.options().write(WriteMode.HFILES), 50, sorted);
      int regions = hbase.getRegionLocator(table.name).getStartKeys().length;
      assertThat(regions).isBetween(4, 6);
      assertThat(result.notes())
          .containsExactly("Split the empty table into " + regions + " regions.");
      assertThat(table.cells()).hasSize(4000);
    }
  }

  @Test
  void aTableInUseGetsNoMoreFilesThanHBaseAllows() throws IOException {
    Configuration conf = TestHBase.configuration();
    conf.setInt("hivebase.load.range.bytes", 100);
    List<String> lines =
        IntStream.range(0, 100).mapToObj(i -> "k" + i + " a=" + "v".repeat(17_000)).toList();
    try (Connection hbase = ConnectionFactory.createConnection(conf)) {
      LoadTable table = new LoadTable(hbase, "commit_files").create(family -> family);
      table.put("old f:a=1");
      table.load(table.options().prepare(table.folder("load")), 10, lines);
      assertThat(table.files("load", "f")).hasSize(16);
    }
  }

  private static List<String> snapshots(Admin admin, LoadTable table) throws IOException {
    return admin.listSnapshots().stream()
        .filter(snapshot -> snapshot.getTableName().equals(table.name))
        .map(SnapshotDescription::getName)
        .toList();
  }

  @Test
  void aReplaceKeepsTheWayBackUntilTheNextOneHasSucceeded() throws IOException {
    LoadTable table = LoadTable.create("commit_replace");
    table.put("old f:a=1", "old f:other=1", "k f:b=1", "k g:x=1");
    try (Admin admin = table.hbase.getAdmin()) {
      String first = table.load(table.options().replace(true), "k a=2").snapshot();
      assertThat(table.cells()).containsExactly("k f:a=2", "old f:other=1");

      Progress failBeforeTheSweep =
          (stage, fraction) -> {
            if (stage.equals("removing old rows")) {
              throw new IllegalStateException("stopped");
            }
          };
      assertThatThrownBy(
              () -> table.load(table.options().replace(true).progress(failBeforeTheSweep), "j a=3"))
          .hasMessageEndingWith("hivebase commit file:" + table.staged().get(0));
      assertThat(table.cells()).containsExactly("j f:a=3", "k f:a=2", "old f:other=1");
      assertThat(snapshots(admin, table)).hasSize(2).contains(first);
      Path unfinished = new Path(table.staged().get(0).toUri());

      String kept = table.load(table.options().replace(true), "i a=4").snapshot();
      assertThat(table.cells()).containsExactly("i f:a=4", "old f:other=1");
      assertThat(snapshots(admin, table)).containsExactly(kept);
      admin.cloneSnapshot(kept, TableName.valueOf("commit_way_back"));
      assertThat(new RawTables(table.hbase).cells("commit_way_back"))
          .containsExactly("k f:a=2", "old f:other=1");

      assertThatThrownBy(() -> table.commit(unfinished)).hasMessageContaining("a later replace");
    }
  }

  @Test
  void aCopyOfACommittedFolderIsRefusedAndAMovedFolderIsNot() throws Exception {
    LoadTable table = LoadTable.create("commit_copy", "k500");
    Path folder = prepare(table, "load");
    FileUtils.copyDirectory(
        table.staging.resolve("load").toFile(), table.staging.resolve("copy").toFile());
    table.commit(table.folder("copy"));
    try (Table open = table.hbase.getTable(table.name)) {
      List<Delete> deletes = new ArrayList<>();
      IntStream.range(100, 999).forEach(i -> deletes.add(new Delete(Bytes.toBytes("k" + i))));
      open.delete(deletes);
    }
    table.compact();

    assertThatThrownBy(() -> table.commit(folder))
        .hasMessageContaining("row \"k999\" of commit_copy holds this load's cells already");
    assertThat(table.cells()).containsExactly("k999 f:a=999", "k999 g:x=999");
  }

  @Test
  void aReplaceThatCannotBeExactIsRefused() throws IOException {
    LoadTable table = LoadTable.create("commit_refusals");
    table.put("old f:a=1");
    assertThatThrownBy(() -> table.load(table.options().replace(true)))
        .hasMessageContaining("The input has no rows");
    assertThatThrownBy(() -> table.load(table.options().replace(true), "k a=1 @5"))
        .hasMessageContaining("line 1: a replace cannot take supplied timestamps");
    assertThat(table.cells()).containsExactly("old f:a=1");

    table.load(table.options().replace(true).snapshot(false).allowEmptyReplace(true));
    assertThat(table.cells()).isEmpty();

    try (Table open = table.hbase.getTable(table.name)) {
      byte[] name = Bytes.toBytes("g");
      open.put(new Put(name).addColumn(name, name, System.currentTimeMillis() + 3_600_000, name));
    }
    assertThatThrownBy(() -> table.load(table.options().replace(true), "!fatal"))
        .hasMessageContaining("row \"g\" has a cell dated");
  }
}
