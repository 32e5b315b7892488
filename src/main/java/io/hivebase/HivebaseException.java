package io.hivebase;

/**
 * A failure that users can act on. Its message names the place and the remedy, and stands alone.
 */
public class HivebaseException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public HivebaseException(String message) {
    super(message);
  }

  public HivebaseException(String message, Throwable cause) {
    super(message, cause);
  }
}
