package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Text of any charset as UTF-8. Invalid input becomes the byte 0xFF, which UTF-8 forbids, so that
 * it is reported with its line and not when some buffer is filled.
 */
final class Utf8Stream extends InputStream {
  private static final String LONE_SURROGATE = "\uDC00";

  private final Reader reader;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final CharBuffer chars = CharBuffer.allocate(1 << 14);
  private final ByteBuffer bytes = ByteBuffer.allocate(3 << 14);

  Utf8Stream(InputStream in, Charset charset) {
    reader =
        new InputStreamReader(
            in,
            charset
                .newDecoder()
                .replaceWith(LONE_SURROGATE)
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE));
    bytes.flip();
  }

  @Override
  public int read() throws IOException {
    return fill() ? bytes.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, bytes.remaining());
    bytes.get(into, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!bytes.hasRemaining()) {
      boolean last = reader.read(chars) < 0;
      if (last && chars.position() == 0) {
        return false;
      }
      chars.flip();
      bytes.clear();
      while (encoder.reset().encode(chars, bytes, last).isError()) {
        chars.get();
        bytes.put((byte) 0xFF);
      }
      chars.compact();
      bytes.flip();
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
