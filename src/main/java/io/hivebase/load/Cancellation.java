package io.hivebase.load;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Turns Ctrl-C or a kill of the process into an interrupt of the thread that stages a load, and
 * holds the exit until that thread has stopped its job and removed its folder.
 */
final class Cancellation {
  private static final int PATIENCE_SECONDS = 60;

  private final Thread loading = Thread.currentThread();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Runnable hook = this::cancel;

  Cancellation() {
    // Before Hadoop's own hook closes the file systems.
    ShutdownHookManager.get()
        .addShutdownHook(
            hook, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1, PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  private void cancel() {
    loading.interrupt();
    try {
      ended.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void end() {
    ended.countDown();
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      ShutdownHookManager.get().removeShutdownHook(hook);
    }
  }
}
