package io.hivebase.load.commit;

import java.io.InterruptedIOException;

/** The patience of a commit with regions that move, split or open: about 30 s in all. */
final class Retries {
  static final int ATTEMPTS = 12;

  private Retries() {}

  /** Waits before the attempt of this number, counted from 0. */
  static void pause(int attempt) throws InterruptedIOException {
    try {
      Thread.sleep(attempt == 0 ? 0 : Math.min(5000, 50 << attempt));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The commit was interrupted.");
    }
  }
}
