package io.hivebase.handler;

import io.hivebase.AddedJars;
import io.hivebase.HivebaseException;
import io.hivebase.compat.HiveVersion;
import io.hivebase.handler.ddl.HivebaseMetaHook;
import io.hivebase.handler.read.HBaseRowInputFormat;
import io.hivebase.handler.read.Pushdown;
import io.hivebase.handler.read.RowSchema;
import io.hivebase.handler.write.HivebaseOutputFormat;
import io.hivebase.handler.write.Insert;
import io.hivebase.handler.write.InsertPlan;
import io.hivebase.handler.write.JobEnd;
import io.hivebase.mapping.Base64Keys;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler;
import org.apache.hadoop.hive.ql.metadata.HiveStoragePredicateHandler;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.jspecify.annotations.Nullable;

/** Hive tables in HBase, with the properties and the stored bytes of Hive's own handler. */
@SuppressWarnings("rawtypes")
public final class HivebaseStorageHandler extends DefaultStorageHandler
    implements HiveStoragePredicateHandler {
  static {
    AddedJars.releaseOthers();
  }

  private @Nullable Configuration jobConf;

  @Override
  public void setConf(Configuration configuration) {
    jobConf = configuration;
  }

  private Configuration getJobConf() {
    return Objects.requireNonNull(jobConf);
  }

  @Override
  public Configuration getConf() {
    return HBaseAccess.configuration(getJobConf());
  }

  @Override
  public Class<? extends InputFormat> getInputFormatClass() {
    return HBaseRowInputFormat.class;
  }

  @Override
  public Class<? extends OutputFormat> getOutputFormatClass() {
    return HivebaseOutputFormat.class;
  }

  @Override
  public Class<? extends AbstractSerDe> getSerDeClass() {
    return HivebaseSerDe.class;
  }

  @Override
  public HiveMetaHook getMetaHook() {
    return new HivebaseMetaHook(getJobConf());
  }

  @Override
  public void configureInputJobProperties(TableDesc table, Map<String, String> jobProperties) {
    requireOurSerDe(table.getSerdeClassName());
    TaskSetup.keepStagesOnUserThread(getJobConf());
    TaskSetup.addSiteSettings(getJobConf(), jobProperties);
    schema(table.getProperties()).save(getJobConf(), jobProperties);
  }

  @Override
  public void configureOutputJobProperties(TableDesc table, Map<String, String> jobProperties) {
    requireOurSerDe(table.getSerdeClassName());
    HBaseAccess.requireSupportedClient();
    // A bad mapping is refused now, not in the tasks.
    schema(table.getProperties());
    if (!HiveVersion.isHive3()) {
      table.getProperties().setProperty(Base64Keys.UNPADDED, "true");
    }
    TaskSetup.keepStagesOnUserThread(getJobConf());
    Insert.plan(getJobConf(), table);
  }

  /** Hive calls this only for handlers that lack the two methods above. */
  @Override
  public void configureTableJobProperties(TableDesc table, Map<String, String> jobProperties) {
    configureInputJobProperties(table, jobProperties);
  }

  @Override
  public void configureJobConf(TableDesc table, JobConf job) {
    RowSchema schema = schema(table.getProperties());
    if (InsertPlan.isOutput(table)) {
      TaskSetup.forWriters(schema, table, job);
      JobEnd.expect(table, job);
    } else {
      TaskSetup.forReaders(schema, table, job);
    }
  }

  @Override
  public DecomposedPredicate decomposePredicate(
      JobConf job, Deserializer serDe, ExprNodeDesc predicate) {
    requireOurSerDe(serDe.getClass().getName());
    return Pushdown.decompose(schema(((HivebaseSerDe) serDe).properties()), predicate);
  }

  private RowSchema schema(Properties table) {
    try {
      return new RowSchema(getJobConf(), table);
    } catch (SerDeException e) {
      throw new HivebaseException(String.valueOf(e.getMessage()), e);
    }
  }

  private static void requireOurSerDe(String name) {
    if (!HivebaseSerDe.class.getName().equals(name)) {
      throw new HivebaseException(
          "The table has hivebase's handler but the SerDe "
              + name
              + ". Make it EXTERNAL, drop it, and create it again with STORED BY alone.");
    }
  }
}
