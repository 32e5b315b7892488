package io.hivebase.cli;

import io.hivebase.UserThreads;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Work beside the command's own, on a new thread that does not keep the process alive. */
final class Background {
  private Background() {}

  static <T> Future<T> call(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    UserThreads.start("hivebase-background", task);
    return task;
  }
}
