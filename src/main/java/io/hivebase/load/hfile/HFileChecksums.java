package io.hivebase.load.hfile;

import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.Staging;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.io.hfile.FixedFileTrailer;
import org.apache.hadoop.util.DataChecksum;

/**
 * Verifies the block checksums inside staged HFiles. A bulk load reads no data block, and after a
 * mismatch HBase's reader defers to the file system's checksums, which local staging lacks.
 */
public final class HFileChecksums {
  private static final int HEADER_LENGTH = HConstants.HFILEBLOCK_HEADER_SIZE;

  // Offsets of the fields of a block header.
  private static final int LENGTH_WITHOUT_HEADER_OFFSET = 8;
  private static final int CHECKSUM_TYPE_OFFSET = 24;
  private static final int BYTES_PER_CHECKSUM_OFFSET = 25;
  private static final int LENGTH_WITHOUT_CHECKSUMS_OFFSET = 29;

  private HFileChecksums() {}

  /** Throws for the first damaged file, unless the file system verifies checksums itself. */
  public static void verifyChunks(Staging staging, List<Chunk> chunks) throws IOException {
    if (staging.isLocal()) {
      for (Chunk chunk : chunks) {
        for (Chunk.File file : chunk.files()) {
          verifyFile(staging.fs(), chunk.path(staging.root(), file), file.size());
        }
      }
    }
  }

  private static void verifyFile(FileSystem fs, Path file, long fileLength) throws IOException {
    try (FSDataInputStream in = fs.open(file)) {
      try {
        long end = fileLength - FixedFileTrailer.readFromStream(in, fileLength).getTrailerSize();
        for (long offset = 0; offset < end; ) {
          offset += verifyBlock(in, offset, end);
        }
      } catch (IOException | IllegalArgumentException e) {
        throw new DamagedHFileException(file, e);
      }
    }
  }

  /** Returns the length of the block at {@code offset}, with its header and checksums. */
  private static int verifyBlock(FSDataInputStream in, long offset, long end) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(HEADER_LENGTH);
    in.readFully(offset, header.array());
    int blockLength = HEADER_LENGTH + header.getInt(LENGTH_WITHOUT_HEADER_OFFSET);
    int dataLength = header.getInt(LENGTH_WITHOUT_CHECKSUMS_OFFSET);
    int bytesPerChecksum = header.getInt(BYTES_PER_CHECKSUM_OFFSET);
    if (bytesPerChecksum <= 0
        || dataLength < HEADER_LENGTH
        || blockLength != dataLength + ((dataLength - 1L) / bytesPerChecksum + 1) * Integer.BYTES
        || blockLength > end - offset) {
      throw new IOException("the block at offset " + offset + " has an invalid header");
    }
    // HBase and Hadoop number their checksum types alike.
    DataChecksum.Type type = DataChecksum.Type.valueOf(header.get(CHECKSUM_TYPE_OFFSET));
    byte[] block = new byte[blockLength];
    in.readFully(offset, block);
    try {
      DataChecksum.newDataChecksum(type, bytesPerChecksum)
          .verifyChunkedSums(
              ByteBuffer.wrap(block, 0, dataLength),
              ByteBuffer.wrap(block, dataLength, blockLength - dataLength),
              "block",
              offset);
    } catch (ChecksumException e) {
      throw new IOException("the block at offset " + offset + " fails its checksum", e);
    }
    return blockLength;
  }
}
