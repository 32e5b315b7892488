package io.hivebase.load.input;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;

/**
 * Notices a Snappy or LZ4 file that is cut short, which Hadoop takes for its end. Those codecs read
 * a block's lengths byte by byte and its data in bulk, so the file may end only after a bulk read.
 */
final class WholeBlocks extends FilterInputStream {
  private final String name;
  private boolean inBlocks;
  private boolean afterData = true;

  private WholeBlocks(InputStream in, String name) {
    super(in);
    this.name = name;
  }

  static InputStream decompress(InputStream in, CompressionCodec codec, String name)
      throws IOException {
    WholeBlocks watched = new WholeBlocks(in, name);
    InputStream plain = codec.createInputStream(watched);
    watched.inBlocks = plain instanceof BlockDecompressorStream;
    return plain;
  }

  @Override
  public int read() throws IOException {
    int value = in.read();
    check(value >= 0 || afterData);
    afterData = value < 0;
    return value;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    check(count >= 0);
    afterData = true;
    return count;
  }

  /** Unchecked, since the codec swallows an IOException. */
  private void check(boolean whole) {
    if (inBlocks && !whole) {
      throw InputFile.unreadable(name, new EOFException("it ends in the middle of a block"));
    }
  }
}
