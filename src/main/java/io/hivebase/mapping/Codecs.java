package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.ColumnType.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Picks the codec for a type, its storage and its place in a table. */
final class Codecs {
  private final TextFormat format;
  private final boolean padsBase64;

  Codecs(TextFormat format) {
    this(format, true);
  }

  Codecs(TextFormat format, boolean padsBase64) {
    this.padsBase64 = padsBase64;
    this.format = format;
  }

  /** The bytes that the kind takes in binary storage, or -1 if that varies. */
  static int binaryWidth(Kind kind) {
    switch (kind) {
      case BOOLEAN:
      case TINYINT:
        return 1;
      case SMALLINT:
        return 2;
      case INT:
      case FLOAT:
        return 4;
      case BIGINT:
      case DOUBLE:
        return 8;
      default:
        return -1;
    }
  }

  /**
   * Makes a codec.
   *
   * @param level the index of the first separator that a nested type may use
   * @param nullable whether the null sequence stands for NULL here
   */
  Codec create(ColumnType type, boolean binary, int level, boolean nullable) {
    Kind kind = type.kind();
    // Binary numbers use every bit pattern of their width.
    boolean taken = binary && binaryWidth(kind) == format.nullSequence.length;
    byte[] nulls = nullable && !taken ? format.nullSequence : null;
    switch (kind) {
      case BOOLEAN:
        return new BooleanCodec(type, binary, nulls, false);
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        return new IntegerCodec(type, binary, nulls);
      case FLOAT:
      case DOUBLE:
        return new FloatingCodec(type, binary, nulls);
      case DECIMAL:
        return new DecimalCodec(type, binary, nulls, false);
      case STRING:
      case VARCHAR:
      case CHAR:
        return new StringCodec(type, nulls, format);
      case BINARY:
        return new BinaryCodec(type, binary, nulls, padsBase64);
      case DATE:
      case TIMESTAMP:
      case TIMESTAMP_TZ:
        if (binary) {
          throw new HivebaseException(
              type + " has no binary form; store it as text with #s, or map a BIGINT with #b");
        }
        return new MomentCodec(type, nulls);
      case ARRAY:
        return new ArrayCodec(type, nulls, items(type, level + 1), format, level);
      case MAP:
        return new MapCodec(type, nulls, items(type, level + 2), format, level);
      case STRUCT:
        return new StructCodec(type, false, nulls, items(type, level + 1), format, level);
      case UNION:
        return new OpaqueCodec(type);
    }
    throw new AssertionError(kind);
  }

  private List<Codec> items(ColumnType type, int level) {
    List<Codec> items = new ArrayList<>();
    for (ColumnType child : type.children()) {
      items.add(create(child, false, level, true));
    }
    return items;
  }

  /** A key that is its fields' {@code Bytes.toBytes} encodings end to end. */
  static Codec binaryStruct(ColumnType type) {
    TextFormat plain = new TextFormat(Collections.emptyMap());
    List<Codec> fields = new ArrayList<>();
    for (ColumnType child : type.children()) {
      String field = "field " + type.fieldNames().get(fields.size()) + " (" + child + ")";
      boolean last = fields.size() == type.children().size() - 1;
      if (!child.isPrimitive()
          || child.kind() == Kind.DATE
          || child.kind() == Kind.TIMESTAMP
          || child.kind() == Kind.TIMESTAMP_TZ) {
        throw new HivebaseException(
            field + " has no binary form; use a number, or drop #b for a delimited key");
      }
      if (!last && binaryWidth(child.kind()) < 0) {
        throw new HivebaseException(
            field + " varies in length, as only the last may; drop #b for a delimited key");
      }
      if (child.kind() == Kind.BOOLEAN) {
        fields.add(new BooleanCodec(child, true, null, true));
      } else if (child.kind() == Kind.DECIMAL) {
        fields.add(new DecimalCodec(child, true, null, true));
      } else {
        fields.add(new Codecs(plain).create(child, true, 1, false));
      }
    }
    return new StructCodec(type, true, null, fields, plain, 1);
  }
}
