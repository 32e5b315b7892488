package io.hivebase.handler.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdDictTrainer;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.Loader;
import io.hivebase.load.Script;
import io.hivebase.load.WriteMode;
import io.hivebase.mapping.TableMapping;
import io.hivebase.testing.Project;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.compress.zstd.ZstdCodec;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** HFiles that can be decoded only with the ZSTD dictionary in their family's configuration. */
class FamilyCodecTest {
  private static final int ROW_COUNT = 3_000;
  private static final List<String> EXPECTED_ROWS =
      IntStream.range(0, ROW_COUNT)
          .mapToObj(i -> "{k:r%04d,a:%s}".formatted(i, createValue(i)))
          .toList();
  private static Path dictionary;

  /** HBase chooses a codec once in a JVM, and its default needs the native Hadoop library. */
  @BeforeAll
  static void installCodec() throws IOException {
    Configuration conf = TestHBase.configuration();
    conf.set(Compression.ZSTD_CODEC_CLASS_KEY, ZstdCodec.class.getName());
    Compression.Algorithm.ZSTD.reload(conf);
    ZstdDictTrainer trainer = new ZstdDictTrainer(1 << 20, 4096);
    IntStream.range(0, ROW_COUNT).forEach(i -> trainer.addSample(createValue(i).getBytes(UTF_8)));
    dictionary = Files.write(Project.scratch("zstd").resolve("dictionary"), trainer.trainSamples());
  }

  @AfterAll
  static void restoreCodec() {
    Compression.Algorithm.ZSTD.reload(TestHBase.configuration());
  }

  @ParameterizedTest
  @EnumSource(names = {"PUTS", "HFILES"})
  void loadsAndReadsUseTheDictionary(WriteMode mode) throws Exception {
    String table = loadTable("codec_" + mode, mode);

    assertThat(createRead(table).snapshot(table).rows()).isEqualTo(EXPECTED_ROWS);
    DirectRead live = createRead(table);
    assertThat(live.rows()).isEqualTo(EXPECTED_ROWS);
    assertThat(live.counter("ROWS_FROM_FILES")).isEqualTo(ROW_COUNT);
  }

  @Test
  void aLinkageErrorOnTheFileRouteIsReportedWithTheRemedy() throws Exception {
    String table = loadTable("codec_linkage", WriteMode.HFILES);
    DirectRead live = createRead(table);
    DirectRead snapshot = createRead(table).snapshot(table);
    for (DirectRead read : List.of(live, snapshot)) {
      read.job.set("fs.file.impl", UnlinkedFileSystem.class.getName());
      read.job.setBoolean("fs.file.impl.disable.cache", true);
    }

    assertThatThrownBy(live::rows)
        .hasMessageContainingAll(table, "NoSuchMethodError", "SET hivebase.read=servers");
    assertThatThrownBy(snapshot::rows)
        .hasMessageContainingAll(table, "NoSuchMethodError", "to read the live table");
    live.job.set("hivebase.read", "servers");
    assertThat(live.rows()).isEqualTo(EXPECTED_ROWS);
  }

  /** Fails on the store files of family f, as a library of another version would. */
  public static final class UnlinkedFileSystem extends org.apache.hadoop.fs.RawLocalFileSystem {
    @Override
    public org.apache.hadoop.fs.FSDataInputStream open(org.apache.hadoop.fs.Path file, int size)
        throws IOException {
      if (file.getParent().getName().equals("f")) {
        throw new NoSuchMethodError("simulated");
      }
      return super.open(file, size);
    }
  }

  /** Creates, loads and flushes a table, and takes a snapshot of the same name. */
  private static String loadTable(String table, WriteMode mode) throws Exception {
    TableName name = TableName.valueOf(table);
    var family =
        ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes("f"))
            .setCompressionType(Compression.Algorithm.ZSTD)
            .setConfiguration(ZstdCodec.ZSTD_DICTIONARY_KEY, dictionary.toUri().toString());
    TableMapping mapping =
        TableMapping.of(
            List.of("k", "a"),
            List.of("string", "string"),
            Map.of(TableMapping.COLUMNS_MAPPING, ":key,f:a", TableMapping.TABLE_NAME, table));
    List<String> lines =
        IntStream.range(0, ROW_COUNT)
            .mapToObj(i -> "r%04d a=%s".formatted(i, createValue(i)))
            .toList();
    try (Admin admin = TestHBase.connection().getAdmin()) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(name).setColumnFamily(family.build()).build());
      new Loader(TestHBase.connection())
          .load(
              mapping, Script.of(mapping, false, ROW_COUNT, lines), new LoadOptions().write(mode));
      admin.snapshot(table, name);
    }
    FlushedRegionsTest.awaitFiles(() -> createRead(table));
    return table;
  }

  private static DirectRead createRead(String table) throws Exception {
    DirectRead read = new DirectRead(table, "k,a", "string:string", ":key,f:a");
    // By default the servers read a table this small.
    read.job.set("hivebase.read", "files");
    return read;
  }

  private static String createValue(int index) {
    return "https://example.org/catalog/item-%d/reviews/page-%d".formatted(index * 31, index % 7);
  }
}
