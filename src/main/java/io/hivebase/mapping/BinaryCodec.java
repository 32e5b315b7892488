package io.hivebase.mapping;

import java.nio.ByteBuffer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** BINARY: the bytes themselves, or base64 in text storage. */
final class BinaryCodec extends Codec {
  private final Base64.Encoder encoder;

  BinaryCodec(ColumnType type, boolean binary, byte @Nullable [] nulls, boolean padded) {
    super(type, binary, nulls);
    encoder = padded ? Base64.getEncoder() : Base64.getEncoder().withoutPadding();
  }

  @Override
  public boolean verbatim() {
    return binary();
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    if (binary()) {
      into.setBytes(bytes, offset, length);
    } else {
      readBase64(bytes, offset, length, into);
    }
  }

  /** Takes the standard and the URL alphabet, padded or not, and skips line breaks. */
  static void readBase64(byte[] bytes, int offset, int length, Value into) {
    ByteSink out = into.scratch();
    int bits = 0;
    int count = 0;
    int padding = 0;
    boolean valid = true;
    for (int i = offset; valid && i < offset + length; i++) {
      if (bytes[i] == '=') {
        padding++;
      } else if (bytes[i] != '\r' && bytes[i] != '\n') {
        int sextet = sextet(bytes[i]);
        valid = sextet >= 0 && padding == 0;
        bits = bits << 6 | sextet;
        count += 6;
        if (count >= 8) {
          count -= 8;
          out.write(bits >> count);
        }
      }
    }
    // An encoder leaves no spare bits set, so such text is something else that merely looks alike.
    if (!valid
        || count == 6
        || (bits & ((1 << count) - 1)) != 0
        || (padding != 0 && padding != count / 2)) {
      throw BadValueException.cannotRead(bytes, offset, length, "it is not base64")
          .withRemedy("For raw bytes, end the column's mapping entry with #b.");
    }
    into.setBytes(out.array(), 0, out.length());
  }

  private static int sextet(byte symbol) {
    if (symbol >= 'A' && symbol <= 'Z') {
      return symbol - 'A';
    }
    if (symbol >= 'a' && symbol <= 'z') {
      return symbol - 'a' + 26;
    }
    if (Digits.isDigit(symbol)) {
      return symbol - '0' + 52;
    }
    return symbol == '+' || symbol == '-' ? 62 : symbol == '/' || symbol == '_' ? 63 : -1;
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray") // The encoder wraps a new array.
  void write(Value value, ByteSink out) {
    if (binary()) {
      out.write(value.array(), value.offset(), value.length());
    } else {
      ByteBuffer text =
          encoder.encode(ByteBuffer.wrap(value.array(), value.offset(), value.length()));
      out.write(text.array(), 0, text.remaining());
    }
  }
}
