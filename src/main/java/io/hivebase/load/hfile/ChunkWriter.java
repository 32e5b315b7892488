package io.hivebase.load.hfile;

import io.hivebase.hbase.FamilyConfiguration;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.LoadPlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes cells as chunks of HFiles, and starts a new chunk in each region. */
public final class ChunkWriter implements CellSink, Closeable {
  private static final byte[] NONE = new byte[0];

  private final Configuration conf;
  private final FileSystem fs;
  private final Path folder;

  /** Unique and hexadecimal, since a region server may keep it. */
  private final String name = UUID.randomUUID().toString().replace("-", "");

  private final LoadPlan plan;
  private final List<byte[]> regionStarts;
  private final List<Chunk> chunks = new ArrayList<>();
  private final @Nullable FamilyWriter[] writers;
  private final KeyValue[] firstCells;

  /** For each family, the number of the last row that its writer was told of. */
  private final long[] toldRows;

  private int nextRegion;
  private byte[] regionEnd = NONE;
  private long rowNumber;
  private byte[] row = NONE;
  private int rowOffset;
  private int rowLength;
  private byte[] firstRow = NONE;

  public ChunkWriter(
      Configuration conf, FileSystem fs, Path folder, LoadPlan plan, List<byte[]> regionStarts) {
    HFileMetrics.disableIfUnlinkable();
    this.conf = conf;
    this.fs = fs;
    this.folder = folder;
    this.plan = plan;
    this.regionStarts = regionStarts;
    writers = new FamilyWriter[plan.layout().familyCount()];
    firstCells = new KeyValue[writers.length];
    toldRows = new long[writers.length];
  }

  @Override
  public void row(byte[] bytes, int offset, int length) throws IOException {
    if (nextRegion <= regionStarts.size() && reachesNextRegion(bytes, offset, length)) {
      endChunk();
      while (nextRegion <= regionStarts.size() && reachesNextRegion(bytes, offset, length)) {
        regionEnd = nextRegion < regionStarts.size() ? regionStarts.get(nextRegion) : NONE;
        nextRegion++;
      }
    }
    row = bytes;
    rowOffset = offset;
    rowLength = length;
    rowNumber++;
  }

  private boolean reachesNextRegion(byte[] bytes, int offset, int length) {
    return Bytes.compareTo(bytes, offset, length, regionEnd, 0, regionEnd.length) >= 0;
  }

  @Override
  public void cell(
      int family,
      byte[] qualifier,
      int qualifierOffset,
      int qualifierLength,
      long timestamp,
      byte type,
      byte[] value,
      int valueOffset,
      int valueLength)
      throws IOException {
    FamilyWriter writer = writers[family];
    if (writer == null) {
      writer = open(family);
      byte[] familyName = plan.layout().family(family);
      firstCells[family] =
          new KeyValue(
              row,
              rowOffset,
              rowLength,
              familyName,
              0,
              familyName.length,
              qualifier,
              qualifierOffset,
              qualifierLength,
              timestamp,
              KeyValue.Type.codeToType(type),
              NONE,
              0,
              0);
    }
    if (toldRows[family] != rowNumber) {
      toldRows[family] = rowNumber;
      writer.row(row, rowOffset, rowLength);
    }
    writer.cell(
        family,
        qualifier,
        qualifierOffset,
        qualifierLength,
        timestamp,
        type,
        value,
        valueOffset,
        valueLength);
  }

  private FamilyWriter open(int family) throws IOException {
    if (firstRow.length == 0) {
      firstRow = Bytes.copy(row, rowOffset, rowLength);
    }
    ColumnFamilyDescriptor settings = plan.family(family);
    Configuration familyConf = FamilyConfiguration.create(conf, plan.table(), settings.getName());
    FamilyWriter writer =
        BlockWriter.suits(settings)
            ? new BlockWriter(familyConf, fs, path(family), settings)
            : new StockWriter(familyConf, fs, path(family), settings);
    writers[family] = writer;
    return writer;
  }

  private Path path(int family) {
    return Chunk.path(folder, plan.layout().family(family), chunkName());
  }

  private String chunkName() {
    return name + chunks.size();
  }

  private void endChunk() throws IOException {
    List<Chunk.File> files = new ArrayList<>();
    for (int family = 0; family < writers.length; family++) {
      FamilyWriter writer = writers[family];
      if (writer != null) {
        writer.finish();
        files.add(new Chunk.File(firstCells[family], fs.getFileStatus(path(family)).getLen()));
      }
    }
    if (!files.isEmpty()) {
      chunks.add(new Chunk(chunkName(), firstRow, Bytes.copy(row, rowOffset, rowLength), files));
    }
    Arrays.fill(writers, null);
    firstRow = NONE;
  }

  /** Completes the last chunk and returns them all. */
  public List<Chunk> finish() throws IOException {
    endChunk();
    return chunks;
  }

  @Override
  public void close() {
    IOUtils.closeStreams(writers);
  }
}
