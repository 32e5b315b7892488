package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A time limit on first contact with a server, whose client would retry for many minutes. */
final class Deadline {
  private static final int SECONDS = 20;

  private Deadline() {}

  /** The contact's result, or an error that names {@code server}, the cause and the remedy. */
  static <T> T reach(String server, String remedy, Callable<T> contact)
      throws InterruptedException {
    Future<T> task = Background.call(contact);
    Throwable cause;
    try {
      return task.get(SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      cause = new TimeoutException("no answer in " + SECONDS + " s");
    } catch (ExecutionException e) {
      cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      if (cause instanceof ClassNotFoundException) {
        throw new IllegalStateException(cause);
      }
    }
    String reason = String.valueOf(cause.getMessage()).split("\n")[0];
    throw new HivebaseException(
        "Cannot connect to " + server + ": " + reason + ". " + remedy, cause);
  }
}
