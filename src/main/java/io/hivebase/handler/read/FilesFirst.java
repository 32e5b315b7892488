package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A live region's rows from its files. HBase deletes a file some minutes after compacting it, even
 * under a slow reader, and then the server gives the remaining rows.
 */
final class FilesFirst implements RowSource {
  private static final Logger LOG = LoggerFactory.getLogger(FilesFirst.class);

  private final FileRows files;
  private final ByteRanges keys;
  private final Function<ByteRanges, RowSource> server;
  private @Nullable Cell last;
  private @Nullable RowSource rest;

  FilesFirst(FileRows files, ByteRanges keys, Function<ByteRanges, RowSource> server) {
    this.files = files;
    this.keys = keys;
    this.server = server;
  }

  @Override
  public @Nullable List<Cell> next() throws IOException {
    if (rest == null) {
      try {
        List<Cell> row = files.next();
        last = row == null ? last : row.get(0);
        return row;
      } catch (IOException | RuntimeException e) {
        LOG.info("Reading the rest of {} through its server", keys, e);
        ByteRanges unread =
            last == null
                ? keys
                : keys.within(new ByteRange(Bytes.add(CellUtil.cloneRow(last), new byte[1]), null));
        if (unread.isEmpty()) {
          return null;
        }
        rest = server.apply(unread);
      }
    }
    return rest.next();
  }

  @Override
  public long rowsScanned() {
    return files.rowsScanned() + (rest == null ? 0 : rest.rowsScanned());
  }

  @Override
  public long rowsFromFiles() {
    return files.rowsFromFiles();
  }

  @Override
  public void close() throws IOException {
    try {
      files.close();
    } finally {
      if (rest != null) {
        rest.close();
      }
    }
  }
}
