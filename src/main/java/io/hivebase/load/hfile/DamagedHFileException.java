package io.hivebase.load.hfile;

import io.hivebase.HivebaseException;
import org.apache.hadoop.fs.Path;

/** A staged HFile whose bytes cannot be decoded, or differ from those that were written. */
final class DamagedHFileException extends HivebaseException {
  private static final long serialVersionUID = 1L;

  DamagedHFileException(Path file, Exception cause) {
    super(
        String.format(
            "The staged HFile %s is damaged: %s. Restore it from a copy, or run the load again.",
            file, String.valueOf(cause.getMessage()).split("\n", 2)[0]),
        cause);
  }
}
