package io.hivebase.load.row;

import io.hivebase.mapping.ByteSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes packed rows for {@link RowFiles} to read. The file is blocks of rows, each block after its
 * length; then the offset at which each part ends, and the number of parts.
 */
public final class RowFileWriter implements RowSink, Closeable {
  private static final int BLOCK_BYTES = 128 << 10;
  private static final int PART_BYTES = 4 << 20;

  private final OutputStream out;
  private final ByteSink block = new ByteSink();
  private final ByteSink partEnds = new ByteSink();
  private long written;
  private long partStart;

  public RowFileWriter(OutputStream out) {
    this.out = out;
  }

  @Override
  public void row(long position, byte[] bytes, int offset, int keyLength, int bodyLength)
      throws IOException {
    if (block.length() == 0) {
      block.writeInt(0);
    }
    block.writeInt(keyLength);
    block.writeInt(bodyLength);
    block.write(bytes, offset, keyLength + bodyLength);
    if (block.length() >= BLOCK_BYTES) {
      endBlock();
      if (written - partStart >= PART_BYTES) {
        endPart();
      }
    }
  }

  @Override
  public void reject(long position, String reason, String text) {
    throw new InvalidRowException(reason);
  }

  private void endBlock() throws IOException {
    int length = block.length();
    block.clear();
    block.writeInt(length - Integer.BYTES);
    out.write(block.array(), 0, length);
    block.clear();
    written += length;
  }

  private void endPart() {
    partEnds.writeLong(written);
    partStart = written;
  }

  @Override
  public void close() throws IOException {
    try (OutputStream closing = out) {
      if (block.length() > 0) {
        endBlock();
      }
      if (written > partStart) {
        endPart();
      }
      partEnds.writeInt(partEnds.length() / Long.BYTES);
      closing.write(partEnds.array(), 0, partEnds.length());
    }
  }
}
