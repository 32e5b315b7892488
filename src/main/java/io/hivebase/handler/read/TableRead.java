package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.range.Condition;
import io.hivebase.handler.range.KeyRanges;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** What one query asks of one table. */
final class TableRead {
  /** HBase refuses a longer row key, also as the bound of a scan. */
  private static final int LONGEST_KEY = Short.MAX_VALUE;

  private final JobConf job;
  private final Path path;
  private final RowSchema schema;
  private final @Nullable ExprNodeDesc predicate;
  private final Condition condition;

  private TableRead(JobConf job, Path path, RowSchema schema) {
    this.job = job;
    this.path = path;
    this.schema = schema;
    predicate = Pushdown.delivered(job, path);
    condition = predicate == null ? Condition.ALWAYS : new Conditions(mapping()).of(predicate);
  }

  /** The path is the table's location in Hive, which names the table in a plan. */
  static TableRead of(JobConf job, Path path) throws IOException {
    try {
      return new TableRead(job, path, RowSchema.load(job));
    } catch (SerDeException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  Path path() {
    return path;
  }

  RowSchema schema() {
    return schema;
  }

  TableMapping mapping() {
    return schema.mapping();
  }

  TableName table() {
    return TableName.valueOf(mapping().tableName());
  }

  Condition condition() {
    return condition;
  }

  /** A table property, or else the connection's setting of that name. */
  @Nullable String setting(String name) {
    return mapping().properties().getOrDefault(name, job.get(name));
  }

  /** The columns that the query uses. Hive sets them for readers, but not for planning splits. */
  List<Column> wanted() {
    if (ColumnProjectionUtils.isReadAllColumns(job)) {
      return mapping().columns();
    }
    Set<Integer> ids = new HashSet<>(ColumnProjectionUtils.getReadColumnIDs(job));
    return mapping().columns().stream()
        .filter(column -> ids.contains(column.index()))
        .collect(Collectors.toList());
  }

  CellSelection cells() {
    return new CellSelection(mapping(), wanted(), condition);
  }

  ByteRanges keys() {
    if (predicate != null && schema.hasKeyFactory()) {
      Scan range = schema.getStockSerDe().findKeyRange(job, predicate);
      return ByteRanges.of(ByteRange.ofRows(range.getStartRow(), range.getStopRow()));
    }
    // No key is empty. Above that, a constant too long for a key is cut to a bound that HBase
    // takes.
    return ByteRanges.of(
            KeyRanges.of(condition, mapping().key()).list().stream()
                .map(range -> range.widenedTo(LONGEST_KEY - 1))
                .collect(Collectors.toList()))
        .within(new ByteRange(new byte[] {0}, null));
  }
}
