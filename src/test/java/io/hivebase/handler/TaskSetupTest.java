package io.hivebase.handler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskSetupTest {
  private static String jars(JobConf job, Map<String, String> more) {
    TableDesc table = new TableDesc();
    table.setProperties(new Properties());
    table.getProperties().putAll(Map.of("columns", "k,v", "columns.types", "string:string"));
    table.getProperties().putAll(more);
    HivebaseStorageHandler handler = new HivebaseStorageHandler();
    handler.setConf(job);
    handler.configureJobConf(table, job);
    return job.get("tmpjars", "");
  }

  @Test
  void aJobShipsTheJarsThatReadersLoad() {
    assertThat(jars(new JobConf(), Map.of()))
        .contains(
            "hive-hbase-handler-", "hbase-client-", "hbase-common-", "hbase-server-", "zookeeper-");
  }

  @Test
  void mapReduceGetsJarsAsUrisAndTezAsPaths() {
    Map.of("mr", "file:/My%20Tools/a.jar", "tez", "file:/My Tools/a.jar")
        .forEach((engine, expected) -> {
          JobConf job = new JobConf();
          job.set("hive.execution.engine", engine);
          job.set("tmpjars", "file:/My Tools/a.jar");
          jars(job, Map.of());
          assertThat(jars(job, Map.of()).split(",")).containsOnlyOnce(expected);
        });
  }

  /** The sandbox cannot show this, since its tasks see all of the server's classes. */
  @Test
  void writersGetNoJarOfHBasesAndNeedNone(@TempDir Path folder) throws Exception {
    assertThat(jars(new JobConf(), Map.of("hivebase.statement.kind", "INTO")))
        .doesNotContain("hbase-");
    List<URL> container = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (!new File(entry).getName().contains("hbase-")) {
        container.add(new File(entry).toURI().toURL());
      }
    }
    Path receipts = Files.createDirectories(folder.resolve("tasks"));
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(container.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      assertThat(loader.getResource("org/apache/hadoop/hbase/util/Bytes.class")).isNull();
      Thread.currentThread().setContextClassLoader(loader);
      Object task =
          loader
              .loadClass(WritingTask.class.getName())
              .getConstructors()[0]
              .newInstance(folder.toUri());
      ((Callable<?>) task).call();
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
    assertThat(receipts).isNotEmptyDirectory();
  }

  /** What Hive does with the handler's classes in a task that writes a row. */
  public record WritingTask(URI folder) implements Callable<Void> {
    @Override
    public Void call() throws Exception {
      String types =
          "k:struct<a:int,b:string>,n:bigint,d:decimal(5,2),day:date,t:timestamp,x:double,"
              + "b:binary,l:array<int>,m:map<string,int>,none:string,ts:bigint";
      ObjectInspector inspector =
          TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
              TypeInfoUtils.getTypeInfoFromTypeString("struct<" + types + ">"));
      Properties table = new Properties();
      table.put("columns", "k,n,d,day,t,x,b,l,m,none,ts");
      table.put(
          "columns.types",
          "struct<a:int,b:string>:bigint:decimal(5,2):date:timestamp:double:binary:array<int>"
              + ":map<string,int>:string:bigint");
      table.put(
          "hbase.columns.mapping", ":key#b,f:n#b,f:d,f:day,f:t,f:x,f:b#s,f:l,g:,f:none,:timestamp");
      table.put("hivebase.statement.receipts", folder.toString());
      JobConf job = new JobConf();
      job.set("hive.exec.plan", folder + "hive_2027-01-01_00/plan");
      job.set("mapred.task.id", "attempt_1_0001_m_000000_0");

      // The plan names both formats.
      Class.forName("io.hivebase.handler.read.HBaseRowInputFormat");
      HiveOutputFormat<?, ?> format = new io.hivebase.handler.write.HivebaseOutputFormat();
      HivebaseSerDe serDe = new HivebaseSerDe();
      serDe.initialize(job, table);
      FileSinkOperator.RecordWriter writer =
          format.getHiveRecordWriter(
              job, new org.apache.hadoop.fs.Path("/t"), null, false, table, null);
      List<Object> row =
          Arrays.asList(
              List.of(1, "k"),
              2L,
              HiveDecimal.create("1.5"),
              Date.valueOf("2020-01-02"),
              Timestamp.valueOf("2020-01-02 03:04:05"),
              0.5,
              new byte[] {1},
              List.of(1, 2),
              Map.of("p", 1, "q", 2),
              null,
              9L);
      writer.write(serDe.serialize(row, inspector));
      writer.close(false);
      return null;
    }
  }
}
