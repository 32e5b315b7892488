package io.hivebase;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Passes the user of {@code doAs} to the tasks of a local MapReduce job. Hadoop 3.4's
 * LocalJobRunner runs them on plain threads, which on Java 25 have the process's login user. Those
 * threads descend from the submitting thread, so they do inherit its thread-local values.
 */
public final class LocalJobUser {
  private static final InheritableThreadLocal<UserGroupInformation> SUBMITTER =
      new InheritableThreadLocal<>();

  private LocalJobUser() {}

  /** Call on the submitting thread, before each job. */
  public static void recordSubmitter() throws IOException {
    if (UserThreads.getCurrentSubject() == null) {
      SUBMITTER.remove();
    } else {
      SUBMITTER.set(UserGroupInformation.getCurrentUser());
    }
  }

  /** Runs {@code action} as the job's submitter, unless this thread is inside a {@code doAs}. */
  public static <T> T callAsSubmitter(IoAction<T> action) throws IOException {
    UserGroupInformation submitter = SUBMITTER.get();
    try {
      return submitter == null || UserThreads.getCurrentSubject() != null
          ? action.run()
          : submitter.doAs(action);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The task was interrupted.");
    }
  }

  /** As {@link #callAsSubmitter}, for a task with no result. */
  public static void runAsSubmitter(IoTask task) throws IOException {
    callAsSubmitter(() -> {
      task.run();
      return true;
    });
  }

  /** An {@link IoAction} with no result. */
  public interface IoTask {
    void run() throws IOException, InterruptedException;
  }

  /** An action with the checked exceptions of a MapReduce task. */
  public interface IoAction<T> extends PrivilegedExceptionAction<T> {
    @Override
    T run() throws IOException, InterruptedException;
  }
}
