package io.hivebase.hbase;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.client.SnapshotType;
import org.apache.hadoop.hbase.client.TableDescriptor;

/** Requests to the HBase master whose API or protocol depends on the HBase version. */
public final class MasterOperations {
  /** Below the default {@code hbase.client.pause}, so that each {@code Future.get} polls once. */
  private static final int POLL_TIMEOUT_MILLIS = 50;

  private MasterOperations() {}

  /**
   * Takes a flush snapshot and waits for it. Only the Future can tell on every version whether it
   * is complete: HBase 2.6 runs a procedure that {@code isSnapshotFinished} does not find.
   */
  public static void takeSnapshot(Admin admin, String name, TableName table) throws IOException {
    Future<Void> snapshot =
        admin.snapshotAsync(new SnapshotDescription(name, table, SnapshotType.FLUSH));
    long start = System.nanoTime();
    while (!pollCompletion(snapshot)) {
      if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) > admin.getSyncWaitTimeout()) {
        throw new IOException(
            String.format(
                "Snapshot %s of %s did not complete in %d ms. See the HBase master's log, or raise"
                    + " hbase.client.sync.wait.timeout.msec",
                name, table, admin.getSyncWaitTimeout()));
      }
    }
  }

  /**
   * One long {@code get} would back off between polls. Before HBase 2.6 it would also report a
   * failed snapshot only when its timeout expires.
   */
  private static boolean pollCompletion(Future<Void> operation) throws IOException {
    try {
      operation.get(POLL_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException stillRunning) {
      return false;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException ? (IOException) e.getCause() : new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the HBase master");
    }
  }

  /**
   * Starts a change of descriptor values that only clients read. Reopening every region stalls the
   * table's other users, and is avoided where HBase allows.
   */
  public static Future<Void> modifyTableValues(Admin admin, TableDescriptor table)
      throws IOException {
    try {
      // The master treats any coprocessor as changed, and then requires reopenRegions.
      return admin.modifyTableAsync(table, !table.getCoprocessorDescriptors().isEmpty());
    } catch (NoSuchMethodError noReopenRegionsParameter) {
      return admin.modifyTableAsync(table);
    }
  }
}
