package io.hivebase.load.hfile;

import java.io.IOException;

/** Takes cells row by row, in HBase's order. Families go by their numbers in the row layout. */
public interface CellSink {
  /** Starts a row. Its bytes must not change until the next one has started. */
  void row(byte[] row, int offset, int length) throws IOException;

  /** Adds a cell of the current row; the type is a code of {@code KeyValue.Type}. */
  void cell(
      int family,
      byte[] qualifier,
      int qualifierOffset,
      int qualifierLength,
      long timestamp,
      byte type,
      byte[] value,
      int valueOffset,
      int valueLength)
      throws IOException;
}
