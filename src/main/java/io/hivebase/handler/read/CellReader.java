package io.hivebase.handler.read;

import org.jspecify.annotations.Nullable;

/** Reads bytes into one object of Hive's, which the next call reuses. */
interface CellReader {
  /**
   * Gives null for NULL.
   *
   * @throws io.hivebase.mapping.BadValueException if the bytes are no value of the type
   */
  @Nullable Object read(byte[] bytes, int offset, int length);
}
