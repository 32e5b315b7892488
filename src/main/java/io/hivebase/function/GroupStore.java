package io.hivebase.function;

import io.hivebase.text.PackedCounts;
import io.hivebase.text.TextBuffer;
import io.hivebase.text.WordTable;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of the groups that a map task has open. Hive asks for a group's size only when
 * it is new, so it never sees a few hundred groups grow large. Past a budget, a group that has
 * outgrown what Hive was told moves its counts to a temporary file until Hive wants them.
 */
final class GroupStore implements Closeable {
  /** What Hive is told of every group; one of this size never goes to the file. */
  private static final int SMALL_GROUP = 4096;

  private static final int HEADER = Long.BYTES + Integer.BYTES;
  private static final long NONE = -1;

  /** The state of one group. */
  @GenericUDAFEvaluator.AggregationType(estimable = true)
  static final class Group extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    final WordTable table = new WordTable();
    private long accounted;

    /** Where its latest chunk starts. Each chunk's header points to the one before. */
    private long lastChunk = NONE;

    @Override
    public int estimate() {
      return SMALL_GROUP;
    }
  }

  private final long budget;
  private final PackedCounts packer = new PackedCounts();
  private @Nullable FileChannel file;
  private long held;

  GroupStore(long budget) {
    this.budget = budget;
  }

  /** Takes note of a group's growth, and moves it to the file if the others fill the budget. */
  void account(Group group) throws HiveException {
    long memory = group.table.memory();
    if (memory <= SMALL_GROUP || memory == group.accounted) {
      return;
    }
    forget(group);
    if (held > budget) {
      spill(group);
    } else {
      group.accounted = memory;
      held += memory;
    }
  }

  /** Adds one of a finished group's chunks back to its table; false when none is left. */
  boolean restoreSome(Group group) throws HiveException {
    forget(group);
    if (group.lastChunk == NONE) {
      return false;
    }
    try {
      ByteBuffer header = ByteBuffer.wrap(read(group.lastChunk, HEADER));
      byte[] counts = read(group.lastChunk + HEADER, header.getInt(Long.BYTES));
      packer.addTo(group.table, counts, counts.length);
      group.lastChunk = header.getLong(0);
      return true;
    } catch (IOException e) {
      throw new HiveException("Cannot read word counts back from java.io.tmpdir: " + e, e);
    }
  }

  void reset(Group group) {
    forget(group);
    group.lastChunk = NONE;
    group.table.clear();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private void forget(Group group) {
    held -= group.accounted;
    group.accounted = 0;
  }

  private void spill(Group group) throws HiveException {
    TextBuffer packed = packer.pack(group.table);
    ByteBuffer chunk = ByteBuffer.allocate(HEADER + packed.length());
    chunk.putLong(group.lastChunk).putInt(packed.length()).put(packed.bytes(), 0, packed.length());
    chunk.flip();
    try {
      group.lastChunk = file().position();
      while (chunk.hasRemaining()) {
        file().write(chunk);
      }
    } catch (IOException e) {
      throw new HiveException("Cannot write word counts to java.io.tmpdir: " + e, e);
    }
    group.table.release();
  }

  private byte[] read(long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (file().read(bytes, position + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.array();
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("hivebase-words", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }
}
