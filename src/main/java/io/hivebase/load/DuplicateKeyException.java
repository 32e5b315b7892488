package io.hivebase.load;

import io.hivebase.HivebaseException;

/** Two different rows have one key. The caller adds how its users pick a winner. */
public final class DuplicateKeyException extends HivebaseException {
  private static final long serialVersionUID = 1L;

  public DuplicateKeyException(String message) {
    super(message);
  }
}
