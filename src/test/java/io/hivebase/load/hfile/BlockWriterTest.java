package io.hivebase.load.hfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.hfile.BlockType;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileBlock;
import org.apache.hadoop.hbase.io.hfile.HFileScanner;
import org.apache.hadoop.hbase.nio.ByteBuff;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockWriterTest {
  private final Configuration conf = HBaseConfiguration.create();

  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @CsvSource({
    "1, 1, 65536, NONE, ROW",
    "2, 4000, 1024, NONE, ROW",
    "3, 3000, 65536, GZ, ROW",
    "4, 2000, 1024, GZ, NONE"
  })
  void writesTheFileThatHBasesWriterDoes(
      int seed, int rows, int blockSize, Compression.Algorithm compression, BloomType bloom)
      throws IOException {
    // Small enough for an index of several levels, and for several bloom chunks.
    conf.setInt("hfile.index.block.max.size", 512);
    conf.setInt("io.storefile.bloom.block.size", 1024);
    ColumnFamilyDescriptor family =
        ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes("family"))
            .setBlocksize(blockSize)
            .setCompressionType(compression)
            .setBloomFilterType(bloom)
            .build();
    FileSystem fs = FileSystem.getLocal(conf).getRaw();
    Path ours = new Path(folder.toString(), "ours");
    Path theirs = new Path(folder.toString(), "theirs");
    fill(new BlockWriter(conf, fs, ours, family), seed, rows);
    fill(new StockWriter(conf, fs, theirs, family), seed, rows);

    assertThat(describe(fs, ours)).isEqualTo(describe(fs, theirs));
  }

  private static void fill(FamilyWriter writer, int seed, int rows) throws IOException {
    Random random = new Random(seed);
    TreeSet<byte[]> keys = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    while (keys.size() < rows) {
      keys.add(bytes(random, 1 + random.nextInt(40)));
    }
    for (byte[] key : keys) {
      writer.row(key, 0, key.length);
      long time = 1 + random.nextInt(1000);
      if (random.nextInt(4) == 0) {
        writer.cell(0, key, 0, 0, time - 1, KeyValue.Type.DeleteFamily.getCode(), key, 0, 0);
      }
      for (int column = random.nextInt(5); column < 5; column++) {
        byte[] qualifier = Bytes.toBytes("q" + column);
        boolean put = random.nextInt(5) > 0;
        byte[] value = bytes(random, put ? random.nextInt(random.nextInt(200) > 0 ? 30 : 9000) : 0);
        KeyValue.Type type = put ? KeyValue.Type.Put : KeyValue.Type.DeleteColumn;
        writer.cell(0, qualifier, 0, 2, time + column % 2, type.getCode(), value, 0, value.length);
      }
    }
    writer.finish();
  }

  private static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  /**
   * The file's facts, and the bytes of its blocks. A bloom chunk may lie one block earlier in ours.
   */
  private List<Object> describe(FileSystem fs, Path file) throws IOException {
    List<Object> facts = new ArrayList<>();
    try (HFile.Reader reader = HFile.createReader(fs, file, CacheConfig.DISABLED, true, conf)) {
      Map<String, String> info = new TreeMap<>();
      reader
          .getHFileInfo()
          .forEach((key, value) -> info.put(Bytes.toString(key), Bytes.toStringBinary(value)));
      info.keySet().removeAll(List.of("BULKLOAD_TIMESTAMP", "hfile.CREATE_TIME_TS", "HISTORICAL"));
      facts.add(info);
      facts.add(reader.getEntries());
      facts.add(reader.getTrailer().getNumDataIndexLevels());
      facts.add(blocks(reader, BlockType.DATA));
      facts.add(blocks(reader, BlockType.BLOOM_CHUNK).stream().sorted().toList());
      assertIndexFindsEveryCell(reader);
      facts.add(reader.getGeneralBloomFilterMetadata() != null);
      facts.add(reader.getDeleteBloomFilterMetadata() != null);
    }
    return facts;
  }

  private static List<Integer> blocks(HFile.Reader reader, BlockType type) throws IOException {
    List<Integer> hashes = new ArrayList<>();
    for (long at = 0; at < reader.getTrailer().getLoadOnOpenDataOffset(); ) {
      HFileBlock block = reader.readBlock(at, -1, false, true, false, false, null, null);
      if (block.getBlockType() == type) {
        ByteBuff bytes = block.getBufferWithoutHeader();
        hashes.add(Arrays.hashCode(bytes.toBytes(0, block.getUncompressedSizeWithoutHeader())));
      }
      at += block.getOnDiskSizeWithHeader();
    }
    return hashes;
  }

  private void assertIndexFindsEveryCell(HFile.Reader reader) throws IOException {
    HFileScanner all = reader.getScanner(conf, false, true);
    HFileScanner seeker = reader.getScanner(conf, false, true);
    for (boolean more = all.seekTo(); more; more = all.next()) {
      assertThat(seeker.seekTo(all.getCell())).isZero();
    }
  }
}
