package io.hivebase.load.commit;

import io.hivebase.hbase.MasterOperations;
import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.FutureUtils;

/** Updates a table's descriptor for a commit. */
final class Procedures {
  private Procedures() {}

  /**
   * Sets a value that only clients read. It skips the wait if the value is already visible, because
   * HBase's client polls after 100, 300 and 600 ms, which is most of the time of a small replace.
   */
  static void setValue(Admin admin, TableDescriptor table, String key, String value)
      throws IOException {
    Future<Void> change =
        MasterOperations.modifyTableValues(
            admin, TableDescriptorBuilder.newBuilder(table).setValue(key, value).build());
    if (!value.equals(admin.getDescriptor(table.getTableName()).getValue(key))) {
      FutureUtils.get(change);
    }
  }
}
