package io.hivebase.handler.write;

import io.hivebase.HivebaseException;
import io.hivebase.compat.HiveMethods;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;

/**
 * Commits an INSERT on MapReduce. Hive calls no hook after such a job, but it tells each root
 * operator of the plan how the job ended. This one joins the server's copy of the plan after the
 * tasks' copy is written, so it sees no row.
 */
public final class JobEnd extends Operator<OperatorDesc> {
  private static final long serialVersionUID = 1L;
  private static final String SINK = "hivebase.job.sink";

  private final transient MapWork work;
  private final transient Map<String, Operator<?>> roots;
  private final transient Map<String, Properties> tables;

  private JobEnd(MapWork work, Map<String, Properties> tables) {
    this.work = work;
    this.tables = tables;
    roots = HiveMethods.getAliasToWork(work);
  }

  /** Notes a sink of the server's own copy of the plan, by which to know that copy again. */
  public static void expect(TableDesc sink, JobConf job) {
    job.setInt(SINK, System.identityHashCode(sink));
  }

  /** Joins the plan of a job that is being submitted, which is when a handler can reach it. */
  static void attach(JobConf job) throws IOException {
    MapredWork plan = Utilities.getMapRedWork(job);
    Map<String, Properties> tables = new LinkedHashMap<>();
    boolean serversCopy = false;
    for (Operator<?> operator : plan.getAllOperators()) {
      // EXPLAIN ANALYZE runs the plan to count its rows, and must change nothing.
      if (operator instanceof JobEnd
          || (operator.getConf() != null && operator.getConf().getRuntimeStatsTmpDir() != null)) {
        return;
      }
      if (operator instanceof FileSinkOperator) {
        TableDesc sink = ((FileSinkOperator) operator).getConf().getTableInfo();
        if (InsertPlan.isOutput(sink)) {
          tables.put(sink.getProperties().getProperty(Receipts.PROPERTY), sink.getProperties());
          serversCopy |= System.identityHashCode(sink) == job.getInt(SINK, 0);
        }
      }
    }
    if (!serversCopy) {
      throw new HivebaseException(
          "This Hive gives no way to commit on MapReduce. Set hive.execution.engine to tez.");
    }
    refuseSeveralJobs(job);
    for (Properties table : tables.values()) {
      Receipts.ofSink(job, table).reset();
    }
    JobEnd end = new JobEnd(plan.getMapWork(), tables);
    Map<String, Operator<?>> roots = new LinkedHashMap<>(end.roots);
    roots.put(JobEnd.class.getName(), end);
    HiveMethods.setAliasToWork(plan.getMapWork(), roots);
  }

  private static void refuseSeveralJobs(JobConf job) {
    for (String setting : new String[] {"hive.optimize.union.remove", "hive.optimize.skewjoin"}) {
      if (job.getBoolean(setting, false)) {
        throw new HivebaseException(
            "With "
                + setting
                + ", several MapReduce jobs may write one table, and none could commit for all."
                + " Set it to false, or set hive.execution.engine to tez.");
      }
    }
  }

  @Override
  public void jobCloseOp(Configuration job, boolean success) throws HiveException {
    HiveMethods.setAliasToWork(work, roots);
    // The job's own settings would upset the loader's job. A child process of Hive's has no others.
    Configuration conf = SessionState.get() == null ? job : SessionState.get().getConf();
    try {
      for (Properties table : tables.values()) {
        if (!success) {
          String refusal = Receipts.ofSink(job, table).refusal();
          if (refusal != null) {
            throw new Refusal(refusal);
          }
        } else if (InsertPlan.kind(table) != InsertPlan.Kind.CREATE) {
          Insert.planned(conf, table).commit();
        }
      }
    } catch (IOException e) {
      throw new HiveException(e);
    }
  }

  @Override
  public void process(Object row, int tag) {
    throw new UnsupportedOperationException("No task has this operator");
  }

  @Override
  public String getName() {
    return "HIVEBASE";
  }

  @Override
  public OperatorType getType() {
    return OperatorType.FILESINK;
  }

  /** After a failed job Hive drops an exception and says "return code 2". It shows an error. */
  private static final class Refusal extends Error {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
      super(message);
    }
  }
}
