package io.hivebase.load.row;

import java.io.IOException;

/** Takes the records of one part. A position is below 2^40 and rises within its part. */
public interface RowSink {
  /** Takes a packed row from {@link RowWriter}: its sort key, and right after it its body. */
  void row(long position, byte[] bytes, int offset, int keyLength, int bodyLength)
      throws IOException;

  /** Sets aside a record that cannot be loaded. */
  void reject(long position, String reason, String text) throws IOException;
}
