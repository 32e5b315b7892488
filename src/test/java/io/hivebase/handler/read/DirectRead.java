package io.hivebase.handler.read;

import io.hivebase.testing.TestHBase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Drives the input format as Hive's tasks do, over {@link TestHBase}, with no Hive running. */
final class DirectRead implements Reporter {
  final JobConf job = new JobConf(TestHBase.configuration());
  private final Counters counters = new Counters();
  private final RowSchema schema;

  DirectRead(String table, String names, String types, String mapping) throws Exception {
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "hbase.table.name",
            table,
            "columns",
            names,
            "columns.types",
            types,
            "hbase.columns.mapping",
            mapping));
    schema = new RowSchema(job, properties);
    job.set("mapreduce.input.fileinputformat.inputdir", "file:/" + table);
    job.set("hive.exec.plan", "file:/plan");
    job.set("hive.execution.engine", "tez");
  }

  static ExprNodeGenericFuncDesc call(String function, ExprNodeDesc... arguments) throws Exception {
    return ExprNodeGenericFuncDesc.newInstance(
        FunctionRegistry.getFunctionInfo(function).getGenericUDF(),
        new ArrayList<>(List.of(arguments)));
  }

  DirectRead select(Integer... columns) {
    job.unset(ColumnProjectionUtils.READ_COLUMN_IDS_CONF_STR);
    ColumnProjectionUtils.appendReadColumns(job, List.of(columns));
    return this;
  }

  DirectRead where(ExprNodeGenericFuncDesc predicate) {
    job.set(
        TableScanDesc.FILTER_EXPR_CONF_STR, SerializationUtilities.serializeExpression(predicate));
    return this;
  }

  DirectRead snapshot(String name) {
    job.set(Snapshot.NAME, name);
    return this;
  }

  TableRead read() throws Exception {
    Map<String, String> jobProperties = new HashMap<>();
    schema.save(job, jobProperties);
    jobProperties.forEach(job::set);
    return TableRead.of(job, new Path("file:/table"));
  }

  InputSplit[] splits() throws Exception {
    read();
    return new HBaseRowInputFormat().getSplits(job, 1);
  }

  /** Each row as JSON, without its quotes. */
  List<String> rows() throws Exception {
    List<String> rows = new ArrayList<>();
    for (InputSplit split : splits()) {
      try (RecordReader<?, Writable> reader =
          new HBaseRowInputFormat().getRecordReader(WritableUtils.clone(split, job), job, this)) {
        for (Writable row = reader.createValue(); reader.next(null, row); ) {
          rows.add(format(((ObjectWritable) row).get()));
        }
      }
    }
    return rows;
  }

  String format(Object row) throws Exception {
    return SerDeUtils.getJSONString(row, schema.inspector()).replace("\"", "");
  }

  long counter(String name) {
    return getCounter(RowReader.COUNTERS, name).getValue();
  }

  @Override
  public Counters.Counter getCounter(String group, String name) {
    return counters.findCounter(group, name);
  }

  @Override
  public Counters.Counter getCounter(Enum<?> name) {
    return counters.findCounter(name);
  }

  @Override
  public void incrCounter(String group, String name, long amount) {
    counters.incrCounter(group, name, amount);
  }

  @Override
  public void incrCounter(Enum<?> name, long amount) {
    counters.incrCounter(name, amount);
  }

  @Override
  public InputSplit getInputSplit() {
    throw new UnsupportedOperationException();
  }

  @Override
  public float getProgress() {
    return 0;
  }

  @Override
  public void setStatus(String status) {}

  @Override
  public void progress() {}
}
