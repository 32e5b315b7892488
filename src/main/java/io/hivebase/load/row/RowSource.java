package io.hivebase.load.row;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/**
 * The input of a load, cut into parts that can be read apart. MapReduce tasks rebuild it through a
 * public constructor {@code (Configuration, String saved)}.
 */
public interface RowSource {
  /**
   * The number of parts, which are in input order. They should be a few megabytes each: tasks take
   * several, and keys are sampled from the head of each.
   */
  int parts();

  /** A part's uncompressed size in bytes, roughly. */
  long size(int part);

  /** The size of all parts. */
  default long bytes() {
    return IntStream.range(0, parts()).mapToLong(this::size).sum();
  }

  /**
   * Reads one part. Several parts are read at once, and one may be read again. The sink ends a read
   * early by an unchecked exception, which must pass.
   */
  void read(int part, RowSink out) throws IOException;

  /** Reads a part only for a sample of its keys, so speed matters more than being exact. */
  default void sample(int part, RowSink out) throws IOException {
    read(part, out);
  }

  /** Whether only this machine can read the input, so that tasks must run here. */
  default boolean isOnThisMachineOnly() {
    return false;
  }

  /**
   * Names a record's place for an error, as in {@code users.csv:1843}, or is empty. It may be slow.
   */
  String locate(int part, long position) throws IOException;

  /** The text from which the constructor rebuilds this source. */
  String save();

  /** A path on each file system that tasks read, for their delegation tokens. */
  default List<Path> fileSystems() {
    return Collections.emptyList();
  }

  /** Classes whose jars tasks need, besides those of hivebase, Hadoop and HBase. */
  default List<Class<?>> libraries() {
    return Collections.emptyList();
  }
}
