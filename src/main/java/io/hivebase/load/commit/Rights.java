package io.hivebase.load.commit;

import io.hivebase.load.row.RowLayout;
import io.hivebase.mapping.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.security.SecurityCapability;
import org.apache.hadoop.hbase.security.access.Permission;

/** Asks HBase what the user may do to a table. */
final class Rights {
  private Rights() {}

  /** The actions allowed on the whole table; WRITE counts if it covers the mapped columns. */
  static Set<Permission.Action> of(Admin admin, TableName table, RowLayout layout)
      throws IOException {
    Set<Permission.Action> allowed = EnumSet.allOf(Permission.Action.class);
    if (!admin.getSecurityCapabilities().contains(SecurityCapability.AUTHORIZATION)) {
      return allowed;
    }
    List<Permission> asked = new ArrayList<>();
    for (Permission.Action action : allowed) {
      if (action != Permission.Action.WRITE) {
        asked.add(Permission.newBuilder(table).withActions(action).build());
      }
    }
    for (int slot = 0; slot < layout.slotCount(); slot++) {
      Column column = layout.column(slot);
      asked.add(
          Permission.newBuilder(table)
              .withFamily(column.family())
              .withQualifier(layout.isMap(slot) ? null : column.qualifier())
              .withActions(Permission.Action.WRITE)
              .build());
    }
    List<Boolean> answers = admin.hasUserPermissions(asked);
    for (int i = 0; i < asked.size(); i++) {
      if (!answers.get(i)) {
        allowed.remove(asked.get(i).getActions()[0]);
      }
    }
    return allowed;
  }
}
