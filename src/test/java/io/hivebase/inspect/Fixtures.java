package io.hivebase.inspect;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;

/** Samples of one real table that is refilled, since tables are slow to make. */
final class Fixtures {
  static final RawTables TABLES = new RawTables(TestHBase.connection());

  private static final TableName TABLE = TableName.valueOf("inspect:t");

  private static boolean created;

  private Fixtures() {}

  /** The sample of inspect:t, with families f and g, holding these cells alone. */
  static synchronized Sample sample(String... cells) throws IOException {
    if (!created) {
      TABLES.create(TABLE.getNameAsString(), "f", "g");
      created = true;
    }
    try (Table table = TestHBase.connection().getTable(TABLE);
        ResultScanner old = table.getScanner(new Scan())) {
      List<Delete> deletes = new ArrayList<>();
      old.forEach(row -> deletes.add(new Delete(row.getRow())));
      table.delete(deletes);
    }
    // A delete marker hides cells of its own millisecond.
    long deleted = System.currentTimeMillis();
    while (System.currentTimeMillis() == deleted) {
      Thread.onSpinWait();
    }
    TABLES.put(TABLE.getNameAsString(), cells);
    return Sampler.sample(TestHBase.connection(), TABLE, 1000).orElseThrow();
  }
}
