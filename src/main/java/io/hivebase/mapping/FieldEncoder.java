package io.hivebase.mapping;

import io.hivebase.mapping.ColumnType.Kind;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of a file's field into a cell's canonical bytes. Nothing is rounded, cut or
 * guessed. One instance serves one column on one thread.
 */
public final class FieldEncoder {
  /** False and true in turn. */
  private static final String[] BOOLEAN_WORDS = {
    "false", "true", "0", "1", "f", "t", "no", "yes", "n", "y", "off", "on"
  };

  private static final byte[][] BOOLEANS = new byte[BOOLEAN_WORDS.length][];

  static {
    for (int i = 0; i < BOOLEANS.length; i++) {
      BOOLEANS[i] = BOOLEAN_WORDS[i].getBytes(StandardCharsets.US_ASCII);
    }
  }

  private final Codec codec;
  private final @Nullable StructCodec key;
  private final int keyField;
  private final NumberReader numbers;
  private final MomentReader moments;
  private final Value value = new Value();

  /** Text up to this long that starts with 1 to 9 and holds only digits is canonical already. */
  private final int plainDigits;

  private final boolean plainText;

  private FieldEncoder(Codec codec, @Nullable StructCodec key, int keyField, Spelling spelling) {
    this.codec = codec;
    this.key = key;
    this.keyField = keyField;
    numbers = new NumberReader(spelling);
    moments = new MomentReader(spelling);
    boolean textInteger = codec instanceof IntegerCodec && !codec.binary();
    plainDigits = textInteger ? Codecs.binaryWidth(codec.type().kind()) * 9 / 4 : 0;
    plainText = codec.verbatim() && codec.type().kind() == Kind.STRING;
  }

  public static FieldEncoder of(Codec codec, Spelling spelling) {
    return new FieldEncoder(codec, null, 0, spelling);
  }

  /** For one field of a struct key. Call the fields' encoders in order, with one buffer. */
  public static FieldEncoder ofKeyField(StructCodec key, int field, Spelling spelling) {
    return new FieldEncoder(key.fields().get(field), key, field, spelling);
  }

  /**
   * Appends the bytes for a field of UTF-8 text.
   *
   * @return false, with nothing appended, if the field is blank and its type has no blank value
   * @throws BadValueException if the text is no value of the type, or could be several
   */
  public boolean encode(byte[] text, int offset, int length, ByteSink out) {
    if (key == null && (plainText || isPlainInteger(text, offset, length))) {
      int start = out.length();
      out.write(text, offset, length);
      codec.refuseNullSequence(out, start);
      return true;
    }
    if (!read(text, offset, length)) {
      return false;
    }
    if (key == null) {
      codec.encode(value, out);
    } else {
      key.encodeField(keyField, value, out);
    }
    return true;
  }

  /** Reads a field of a {@code :timestamp} column as milliseconds since 1970, or -1 if blank. */
  public long epochMillis(byte[] text, int offset, int length) {
    return read(text, offset, length) ? CellTime.millis(codec.type(), value) : -1;
  }

  private boolean isPlainInteger(byte[] text, int offset, int length) {
    if (length == 0 || length > plainDigits || text[offset] == '0') {
      return false;
    }
    for (int i = offset; i < offset + length; i++) {
      if (!Digits.isDigit(text[i])) {
        return false;
      }
    }
    return true;
  }

  private boolean read(byte[] text, int offset, int length) {
    if (codec.type().isText()) {
      value.setBytes(text, offset, length);
      return true;
    }
    if (!codec.type().isPrimitive()) {
      return length > 0 && codec.decode(text, offset, length, value);
    }
    int start = offset;
    int end = offset + length;
    while (start < end && (text[start] == ' ' || text[start] == '\t')) {
      start++;
    }
    while (start < end && (text[end - 1] == ' ' || text[end - 1] == '\t')) {
      end--;
    }
    if (start == end && codec.emptyIsNull()) {
      return false;
    }
    readTrimmed(text, start, end - start);
    return true;
  }

  private void readTrimmed(byte[] text, int offset, int length) {
    if (codec instanceof IntegerCodec) {
      numbers.readInteger((IntegerCodec) codec, text, offset, length, value);
    } else if (codec instanceof FloatingCodec) {
      numbers.readFloating((FloatingCodec) codec, text, offset, length, value);
    } else if (codec instanceof DecimalCodec) {
      numbers.readDecimal((DecimalCodec) codec, text, offset, length, value);
    } else if (codec instanceof MomentCodec) {
      moments.read((MomentCodec) codec, text, offset, length, value);
    } else if (codec instanceof BooleanCodec) {
      readBoolean(text, offset, length);
    } else if (codec instanceof BinaryCodec) {
      BinaryCodec.readBase64(text, offset, length, value);
    } else {
      codec.read(text, offset, length, value);
    }
  }

  private void readBoolean(byte[] text, int offset, int length) {
    for (int i = 0; i < BOOLEANS.length; i++) {
      if (BooleanCodec.spells(BOOLEANS[i], text, offset, length)) {
        value.setLong(i % 2);
        return;
      }
    }
    throw BadValueException.cannotRead(text, offset, length, "it is neither true nor false");
  }
}
