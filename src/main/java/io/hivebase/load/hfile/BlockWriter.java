package io.hivebase.load.hfile;

import io.hivebase.mapping.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFileContext;
import org.apache.hadoop.hbase.io.hfile.HFileWriterImpl;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.TimeRangeTracker;
import org.apache.hadoop.hbase.util.BloomFilterFactory;
import org.apache.hadoop.hbase.util.BloomFilterWriter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Writes an HFile without block encoding. It lays out a whole block's cells itself, with no object
 * for any of them, and leaves compression, checksums, index and trailer to HBase's writer.
 */
final class BlockWriter implements FamilyWriter {
  private static final byte PUT = KeyValue.Type.Put.getCode();
  private static final byte DELETE_FAMILY = KeyValue.Type.DeleteFamily.getCode();
  private static final int LENGTHS = KeyValue.KEYVALUE_INFRASTRUCTURE_SIZE;

  private final FSDataOutputStream out;
  private final WholeBlocks file;
  private final @Nullable BloomFilterWriter rowBloom;
  private final @Nullable BloomFilterWriter deleteBloom;
  private final byte[] familyName;
  private final int blockSize;
  private final ByteSink block;

  /** How all keys of the current row begin: its length, the row, and the family with its length. */
  private final ByteSink keyStart = new ByteSink();

  private final KeyValue.KeyOnlyKeyValue bloomKey = new KeyValue.KeyOnlyKeyValue();
  private boolean rowIsNew;
  private int lastCell;
  private int cells;
  private long valueBytes;
  private long familyDeletes;
  private long earliest = Long.MAX_VALUE;
  private long latest = -1;
  private long earliestPut = HConstants.LATEST_TIMESTAMP;

  BlockWriter(Configuration conf, FileSystem fs, Path path, ColumnFamilyDescriptor family)
      throws IOException {
    familyName = family.getName();
    blockSize = family.getBlocksize();
    block = new ByteSink(4096);
    HFileContext context = StockWriter.context(conf, family);
    out = fs.create(path);
    file = new WholeBlocks(conf, path, out, context);
    rowBloom =
        BloomFilterFactory.createGeneralBloomAtWrite(
            conf, CacheConfig.DISABLED, family.getBloomFilterType(), 0, file);
    deleteBloom = BloomFilterFactory.createDeleteBloomAtWrite(conf, CacheConfig.DISABLED, 0, file);
  }

  static boolean suits(ColumnFamilyDescriptor family) {
    return family.getDataBlockEncoding() == DataBlockEncoding.NONE
        && (family.getBloomFilterType() == BloomType.ROW
            || family.getBloomFilterType() == BloomType.NONE);
  }

  @Override
  public void row(byte[] row, int offset, int length) {
    keyStart.clear();
    byte[] bytes = keyStart.reserve(length + familyName.length + 3);
    Bytes.putShort(bytes, 0, (short) length);
    System.arraycopy(row, offset, bytes, 2, length);
    bytes[2 + length] = (byte) familyName.length;
    System.arraycopy(familyName, 0, bytes, 3 + length, familyName.length);
    keyStart.setLength(length + familyName.length + 3);
    rowIsNew = true;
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
    int start = keyStart.length();
    int keyLength = start + qualifierLength + KeyValue.TIMESTAMP_TYPE_SIZE;
    byte[] bytes = block.reserve(LENGTHS + keyLength + valueLength);
    int at = block.length();
    lastCell = at;
    Bytes.putLong(bytes, at, (long) keyLength << 32 | valueLength);
    at += LENGTHS;
    System.arraycopy(keyStart.array(), 0, bytes, at, start);
    at += start;
    System.arraycopy(qualifier, qualifierOffset, bytes, at, qualifierLength);
    at += qualifierLength;
    Bytes.putLong(bytes, at, timestamp);
    bytes[at + Long.BYTES] = type;
    at += KeyValue.TIMESTAMP_TYPE_SIZE;
    System.arraycopy(value, valueOffset, bytes, at, valueLength);
    block.setLength(at + valueLength);
    cells++;
    valueBytes += valueLength;
    if (keyLength + valueLength > file.largestCellLength) {
      file.setLargestCell(Bytes.copy(bytes, lastCell + LENGTHS, keyLength), valueLength);
    }
    if (rowIsNew || type != PUT || timestamp != earliestPut) {
      track(keyLength, timestamp, type);
    }
    if (block.length() >= blockSize) {
      endBlock();
    }
  }

  private void track(int keyLength, long timestamp, byte type) throws IOException {
    // A marker covers all earlier times, and scans of those must not skip its file.
    earliest = type == PUT ? Math.min(earliest, timestamp) : 0;
    latest = Math.max(latest, timestamp);
    bloomKey.setKey(block.array(), lastCell + LENGTHS, keyLength);
    if (rowIsNew && rowBloom != null) {
      rowBloom.append(bloomKey);
    }
    rowIsNew = false;
    if (type == PUT) {
      earliestPut = Math.min(earliestPut, timestamp);
    } else if (type == DELETE_FAMILY) {
      familyDeletes++;
      if (deleteBloom != null) {
        deleteBloom.append(bloomKey);
      }
    }
  }

  private void endBlock() throws IOException {
    file.appendBlock(block, lastCell, cells, valueBytes);
    block.clear();
    cells = 0;
    valueBytes = 0;
  }

  @Override
  public void finish() throws IOException {
    if (cells > 0) {
      endBlock();
    }
    if (rowBloom != null) {
      byte[] lastRow = keyStart.array();
      file.addGeneralBloomFilter(rowBloom);
      file.appendFileInfo(HStoreFile.BLOOM_FILTER_TYPE_KEY, Bytes.toBytes(BloomType.ROW.name()));
      file.appendFileInfo(
          HStoreFile.LAST_BLOOM_KEY, Bytes.copy(lastRow, 2, Bytes.toShort(lastRow)));
    }
    if (deleteBloom != null && familyDeletes > 0) {
      file.addDeleteFamilyBloomFilter(deleteBloom);
    }
    TimeRangeTracker times =
        TimeRangeTracker.create(TimeRangeTracker.Type.NON_SYNC, earliest, latest);
    file.appendFileInfo(HStoreFile.DELETE_FAMILY_COUNT, Bytes.toBytes(familyDeletes));
    file.appendFileInfo(HStoreFile.TIMERANGE_KEY, TimeRangeTracker.toByteArray(times));
    file.appendFileInfo(HStoreFile.EARLIEST_PUT_TS, Bytes.toBytes(earliestPut));
    file.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, Bytes.toBytes(System.currentTimeMillis()));
    file.close();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** HBase's writer, which takes a block as one outsized cell and is then told what it held. */
  private static final class WholeBlocks extends HFileWriterImpl {
    private int largestCellLength;
    private byte[] largestCellKey = new byte[0];

    WholeBlocks(Configuration conf, Path path, FSDataOutputStream out, HFileContext context) {
      super(conf, CacheConfig.DISABLED, path, out, context);
    }

    void setLargestCell(byte[] key, int valueLength) {
      largestCellKey = key;
      largestCellLength = key.length + valueLength;
    }

    /** HBase 2.6 records the largest cell, and has seen only the first key of each block. */
    @Override
    protected void finishFileInfo() throws IOException {
      super.finishFileInfo();
      long serializedLength = Integer.BYTES + LENGTHS + (long) largestCellLength;
      fileInfo.append(Bytes.toBytes("hfile.KEY_OF_BIGGEST_CELL"), largestCellKey, false);
      fileInfo.append(
          Bytes.toBytes("hfile.LEN_OF_BIGGEST_CELL"), Bytes.toBytes(serializedLength), false);
    }

    void appendBlock(ByteSink block, int last, int cells, long valueBytes) throws IOException {
      long keyBytesBefore = totalKeyLength;
      append(new FirstCell(block));
      lastCell = new KeyValue(keyAlone(block.array(), last));
      entryCount += cells - 1;
      totalKeyLength = keyBytesBefore + block.length() - valueBytes - (long) cells * LENGTHS;
      totalValueLength += valueBytes;
    }
  }

  /** Stands for a block: it has the key of its first cell, and writes the bytes of them all. */
  private static final class FirstCell extends KeyValue {
    private final ByteSink block;

    FirstCell(ByteSink block) {
      super(keyAlone(block.array(), 0));
      this.block = block;
    }

    @Override
    public int write(OutputStream out, boolean withTags) throws IOException {
      out.write(block.array(), 0, block.length());
      return block.length();
    }
  }

  /** A copy of a cell without its value. */
  private static byte[] keyAlone(byte[] block, int cell) {
    byte[] copy = Bytes.copy(block, cell, LENGTHS + Bytes.toInt(block, cell));
    Bytes.putInt(copy, Integer.BYTES, 0);
    return copy;
  }
}
