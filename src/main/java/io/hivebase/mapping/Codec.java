package io.hivebase.mapping;

import io.hivebase.Utf8;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Turns the values of one type and storage into cell bytes and back, strictly. Immutable. */
public abstract class Codec {
  private final ColumnType type;
  private final boolean binary;
  private final byte @Nullable [] nullSequence;
  private final boolean emptyIsNull;

  Codec(ColumnType type, boolean binary, byte @Nullable [] nullSequence) {
    this.type = type;
    this.binary = binary;
    this.nullSequence = nullSequence;
    emptyIsNull = type.isPrimitive() && !type.isText() && type.kind() != ColumnType.Kind.BINARY;
  }

  /** The codec of a plain column in a table with default settings. */
  public static Codec of(ColumnType type, boolean binary) {
    return new Codecs(new TextFormat(Collections.emptyMap())).create(type, binary, 1, true);
  }

  public final ColumnType type() {
    return type;
  }

  public final boolean binary() {
    return binary;
  }

  /** The bytes that every value takes, or -1 if that varies. */
  public int width() {
    return -1;
  }

  /** Whether a cell's bytes are its value, so that cells sort and compare as values do. */
  public boolean verbatim() {
    return false;
  }

  /**
   * Reads a cell.
   *
   * @return false if it stands for NULL
   * @throws BadValueException if it is no value of the type
   */
  public final boolean decode(byte[] bytes, int offset, int length, Value into) {
    if ((length == 0 && emptyIsNull) || isNullSequence(bytes, offset, length)) {
      into.setNull();
      return false;
    }
    read(bytes, offset, length, into);
    return true;
  }

  /**
   * Appends the canonical bytes of a value that is not NULL.
   *
   * @throws BadValueException if they would not read back as that value
   */
  public final void encode(Value value, ByteSink out) {
    int start = out.length();
    write(value, out);
    refuseNullSequence(out, start);
  }

  abstract void read(byte[] bytes, int offset, int length, Value into);

  abstract void write(Value value, ByteSink out);

  final boolean emptyIsNull() {
    return emptyIsNull;
  }

  final void refuseNullSequence(ByteSink out, int start) {
    if (isNullSequence(out.array(), start, out.length() - start)) {
      throw new BadValueException(
          Printable.quote(out.array(), start, out.length() - start)
              + " stands for NULL in this table; to store it, give the table another "
              + TextFormat.NULL_FORMAT);
    }
  }

  private boolean isNullSequence(byte[] bytes, int offset, int length) {
    byte[] sequence = nullSequence;
    if (sequence == null || length != sequence.length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (bytes[offset + i] != sequence[i]) {
        return false;
      }
    }
    return true;
  }

  /** The error for a text cell, with the remedy if a Java application seems to have written it. */
  final BadValueException notText(byte[] bytes, int offset, int length) {
    BadValueException error = BadValueException.cannotRead(bytes, offset, length, "");
    if (looksLikeText(bytes, offset, length) && length != Codecs.binaryWidth(type.kind())) {
      return error.withRemedy("Correct the cell, or declare the column STRING.");
    }
    if (Codecs.binaryWidth(type.kind()) > 0) {
      return error.withRemedy("If the cell is binary, add #b to the column's mapping entry.");
    }
    return error.withRemedy("If the cell is binary, map it with #b as a number or as BINARY.");
  }

  /** Refuses a binary cell of another width than the type's. */
  final void checkWidth(byte[] bytes, int offset, int length) {
    if (length == width()) {
      return;
    }
    String remedy = "Map it as BINARY with #b to see its bytes.";
    if (looksLikeText(bytes, offset, length)) {
      remedy = "The cell looks like text: end the column's mapping entry with #s, not #b.";
    } else if (Integer.bitCount(length) == 1 && length <= 8) {
      String[] types = {"TINYINT or BOOLEAN", "SMALLINT", "INT or FLOAT", "BIGINT or DOUBLE"};
      remedy = "That is the width of " + types[Integer.numberOfTrailingZeros(length)] + ".";
    }
    throw BadValueException.cannotRead(
            bytes, offset, length, "it has " + length + " bytes, not " + width())
        .withRemedy(remedy);
  }

  private static boolean looksLikeText(byte[] bytes, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] >= 0 && bytes[i] < ' ') {
        return false;
      }
    }
    return Utf8.isValid(bytes, offset, length);
  }
}
