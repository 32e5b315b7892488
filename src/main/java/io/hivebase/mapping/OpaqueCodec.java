package io.hivebase.mapping;

/** For values that only Hive's own classes understand: their bytes pass through unchecked. */
final class OpaqueCodec extends Codec {
  OpaqueCodec(ColumnType type) {
    super(type, false, null);
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    into.setBytes(bytes, offset, length);
  }

  @Override
  void write(Value value, ByteSink out) {
    throw new BadValueException("values of this column can be read, but not written");
  }
}
