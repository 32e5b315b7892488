package io.hivebase.load;

import io.hivebase.HivebaseException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.NamespaceExistException;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptor;

/** Makes HBase tables, for CREATE TABLE and for {@code load --create}. */
public final class NewTables {
  private NewTables() {}

  /**
   * A family whose delete markers outlast major compactions for a day. Older cells can still arrive
   * after one: from a slower load, or from a replaced file that HBase takes along into a split.
   */
  public static ColumnFamilyDescriptor family(String name) {
    try {
      return ColumnFamilyDescriptorBuilder.newBuilder(name.getBytes(StandardCharsets.UTF_8))
          .setConfiguration("hbase.hstore.time.to.purge.deletes", "" + TimeUnit.DAYS.toMillis(1))
          .build();
    } catch (IllegalArgumentException e) {
      throw new HivebaseException("\"" + name + "\" cannot name a family: " + e.getMessage(), e);
    }
  }

  /** Also makes the namespace, if need be. */
  public static void create(Admin admin, TableDescriptor table, byte[]... splits)
      throws IOException {
    String namespace = table.getTableName().getNamespaceAsString();
    try {
      if (!Arrays.asList(admin.listNamespaces()).contains(namespace)) {
        admin.createNamespace(NamespaceDescriptor.create(namespace).build());
      }
    } catch (NamespaceExistException ignored) {
      // Another client has just made it.
    }
    if (splits.length == 0) {
      admin.createTable(table);
    } else {
      admin.createTable(table, splits);
    }
  }
}
