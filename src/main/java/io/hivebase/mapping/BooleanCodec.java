package io.hivebase.mapping;

import org.jspecify.annotations.Nullable;

/** BOOLEAN. Hive writes a binary true as 01 and Java applications as FF; both are read. */
final class BooleanCodec extends Codec {
  private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
  private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};

  private final boolean asJava;

  BooleanCodec(ColumnType type, boolean binary, byte @Nullable [] nulls, boolean asJava) {
    super(type, binary, nulls);
    this.asJava = asJava;
  }

  @Override
  public int width() {
    return binary() ? 1 : -1;
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    if (binary()) {
      checkWidth(bytes, offset, length);
      if (Math.abs(bytes[offset]) > 1) {
        throw BadValueException.cannotRead(bytes, offset, length, "it is not 00, 01 or FF")
            .withRemedy("Declare the column TINYINT or STRING.");
      }
      into.setLong(bytes[offset] & 1);
    } else if (spells(TRUE, bytes, offset, length)) {
      into.setLong(1);
    } else if (spells(FALSE, bytes, offset, length)) {
      into.setLong(0);
    } else {
      throw notText(bytes, offset, length);
    }
  }

  /** Compares with a lower-case word, ignoring case. */
  static boolean spells(byte[] word, byte[] bytes, int offset, int length) {
    if (length != word.length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      byte next = bytes[offset + i];
      if ((next >= 'A' && next <= 'Z' ? next | 0x20 : next) != word[i]) {
        return false;
      }
    }
    return true;
  }

  @Override
  void write(Value value, ByteSink out) {
    boolean truth = value.getLong() != 0;
    if (asJava) {
      JavaBytes.writeBoolean(truth, out);
    } else if (binary()) {
      out.write(truth ? 1 : 0);
    } else {
      out.write(truth ? TRUE : FALSE);
    }
  }
}
