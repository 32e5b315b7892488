package io.hivebase.compat;

import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hive.hbase.HBaseScanRange;
import org.apache.hadoop.hive.hbase.HBaseSerDe;
import org.apache.hadoop.hive.hbase.ResultWritable;
import org.apache.hadoop.hive.ql.metadata.HiveStoragePredicateHandler.DecomposedPredicate;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazyObjectBase;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Hive's own HBaseSerDe, for columns that only its classes read: key factories, composite key
 * classes and Avro. No other class needs hive-hbase-handler.jar.
 */
public final class StockSerDe {
  private final HBaseSerDe serDe = new HBaseSerDe();

  /** Call {@link StockJar#require} first: without that jar, this class does not load. */
  public StockSerDe(@Nullable Configuration conf, Properties table) throws SerDeException {
    HiveMethods.initialize(serDe, conf, table);
  }

  public StructObjectInspector getRowInspector() throws SerDeException {
    return (StructObjectInspector) serDe.getObjectInspector();
  }

  public ObjectInspector getColumnInspector(int index) throws SerDeException {
    return getRowInspector().getAllStructFieldRefs().get(index).getFieldObjectInspector();
  }

  public Object deserializeRow(List<Cell> cells) throws SerDeException {
    return serDe.deserialize(new ResultWritable(Result.create(cells)));
  }

  public byte[] serializeKey(Object key, StructField field) throws IOException {
    return serDe.getKeyFactory().serializeKey(key, field);
  }

  public LazyObjectBase createKey(ObjectInspector inspector) throws SerDeException {
    return serDe.getKeyFactory().createKey(inspector);
  }

  /** The row range that the table's key factory finds for a predicate. */
  public Scan findKeyRange(JobConf job, ExprNodeDesc predicate) {
    DecomposedPredicate decomposed =
        serDe.getKeyFactory().decomposePredicate(job, serDe, predicate.clone());
    Scan scan = new Scan();
    if (decomposed != null && decomposed.pushedPredicateObject instanceof HBaseScanRange) {
      HBaseScanRange range = (HBaseScanRange) decomposed.pushedPredicateObject;
      scan.withStartRow(toBound(range.getStartRow())).withStopRow(toBound(range.getStopRow()));
    }
    return scan;
  }

  private static byte[] toBound(byte @Nullable [] row) {
    return row == null ? new byte[0] : row;
  }

  public void configureKeyFactory(TableDesc table, JobConf job) throws IOException {
    serDe.getKeyFactory().configureJobConf(table, job);
  }

  public static void addJar(JobConf job) throws IOException {
    TableMapReduceUtil.addDependencyJarsForClasses(job, HBaseSerDe.class);
  }
}
