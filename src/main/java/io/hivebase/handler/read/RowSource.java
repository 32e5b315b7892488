package io.hivebase.handler.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.jspecify.annotations.Nullable;

/** HBase rows in key order. */
interface RowSource extends Closeable {
  /** The next row's newest cells in HBase's order, good until the next call; null at the end. */
  @Nullable List<Cell> next() throws IOException;

  /** Once closed: how many rows were looked at, including those that a server's filter dropped. */
  long rowsScanned();

  /** How many of those came from files, and not through a server. */
  long rowsFromFiles();
}
