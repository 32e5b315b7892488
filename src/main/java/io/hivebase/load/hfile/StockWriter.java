package io.hivebase.load.hfile;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContext;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.ChecksumType;

/** Writes an HFile through HBase's own writer. */
final class StockWriter implements FamilyWriter {
  private final StoreFileWriter writer;
  private final byte[] familyName;
  private byte[] row = new byte[0];
  private int rowOffset;
  private int rowLength;
  private boolean closed;

  StockWriter(Configuration conf, FileSystem fs, Path path, ColumnFamilyDescriptor family)
      throws IOException {
    familyName = family.getName();
    writer =
        new StoreFileWriter.Builder(conf, CacheConfig.DISABLED, fs)
            .withFilePath(path)
            .withBloomType(family.getBloomFilterType())
            .withFileContext(context(conf, family))
            .build();
  }

  static HFileContext context(Configuration conf, ColumnFamilyDescriptor family) {
    // Early HBase 2.4 releases lack StoreUtils' getters for these two settings.
    String checksumType =
        conf.get(HConstants.CHECKSUM_TYPE_NAME, ChecksumType.getDefaultChecksumType().getName());
    int bytesPerChecksum =
        conf.getInt(HConstants.BYTES_PER_CHECKSUM, HFile.DEFAULT_BYTES_PER_CHECKSUM);
    return new HFileContextBuilder()
        .withCompression(family.getCompressionType())
        .withDataBlockEncoding(family.getDataBlockEncoding())
        .withBlockSize(family.getBlocksize())
        .withChecksumType(ChecksumType.nameToType(checksumType))
        .withBytesPerCheckSum(bytesPerChecksum)
        .withIncludesMvcc(false)
        .withCreateTime(System.currentTimeMillis())
        .build();
  }

  @Override
  public void row(byte[] bytes, int offset, int length) {
    row = bytes;
    rowOffset = offset;
    rowLength = length;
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
    writer.append(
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
            value,
            valueOffset,
            valueLength));
  }

  @Override
  public void finish() throws IOException {
    writer.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, Bytes.toBytes(System.currentTimeMillis()));
    writer.appendTrackedTimestampsToMetadata();
    close();
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      writer.close();
    }
  }
}
