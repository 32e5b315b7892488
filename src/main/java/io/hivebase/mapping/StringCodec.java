package io.hivebase.mapping;

import io.hivebase.Utf8;
import org.jspecify.annotations.Nullable;

/** STRING, VARCHAR and CHAR. As everywhere in Hive, the bytes are not checked to be UTF-8. */
final class StringCodec extends Codec {
  private final TextFormat format;
  private final boolean escaped;
  private final boolean padded;
  private final int maxLength;

  StringCodec(ColumnType type, byte @Nullable [] nulls, TextFormat format) {
    super(type, false, nulls);
    this.format = format;
    escaped = format.escape != TextFormat.NO_ESCAPE;
    padded = type.kind() == ColumnType.Kind.CHAR;
    maxLength = type.kind() == ColumnType.Kind.STRING ? Integer.MAX_VALUE : type.maxLength();
  }

  @Override
  public boolean verbatim() {
    return !escaped && !padded;
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    if (escaped) {
      ByteSink plain = into.scratch();
      format.unescape(bytes, offset, length, plain);
      into.setBytes(plain.array(), 0, plain.length());
    } else {
      into.setBytes(bytes, offset, length);
    }
    if (padded) {
      into.setBytes(into.array(), into.offset(), unpadded(into));
    }
    if (tooLong(into, into.length())) {
      throw BadValueException.cannotRead(bytes, offset, length, overLimit())
          .withRemedy("Declare the column longer, or STRING.");
    }
  }

  @Override
  void write(Value value, ByteSink out) {
    int length = padded ? unpadded(value) : value.length();
    if (tooLong(value, length)) {
      String text = Printable.quote(value.array(), value.offset(), length);
      throw new BadValueException("cannot store " + text + ": " + overLimit());
    }
    if (escaped) {
      format.writeEscaped(value.array(), value.offset(), length, out);
    } else {
      out.write(value.array(), value.offset(), length);
    }
    if (padded) {
      for (int i = codePoints(value, length); i < maxLength; i++) {
        out.write(' ');
      }
    }
  }

  private static int unpadded(Value value) {
    int length = value.length();
    while (length > 0 && value.array()[value.offset() + length - 1] == ' ') {
      length--;
    }
    return length;
  }

  private boolean tooLong(Value value, int length) {
    return length > maxLength && codePoints(value, length) > maxLength;
  }

  private String overLimit() {
    return "it has more than " + maxLength + " characters";
  }

  private static int codePoints(Value value, int length) {
    return Utf8.countCodePoints(value.array(), value.offset(), value.offset() + length);
  }
}
