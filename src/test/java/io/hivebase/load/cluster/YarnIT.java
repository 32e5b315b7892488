package io.hivebase.load.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The shipped jar on HDFS and YARN. */
@Timeout(300)
class YarnIT {
  private static final int ROWS = 20_000;
  private static final List<String> CELLS = new ArrayList<>();

  private static java.nio.file.Path folder;
  private static ServerProcess cluster;
  private static Connection hbase;
  private static FileSystem hdfs;

  @BeforeAll
  static void start() throws Exception {
    folder = Project.scratch("yarn");
    cluster = new ServerProcess(YarnCluster.class, folder);
    Configuration conf = cluster.configuration();
    hbase = ConnectionFactory.createConnection(conf);
    hdfs = FileSystem.newInstance(conf);
    for (int file = 0; file < 2; file++) {
      StringBuilder text = new StringBuilder("bad" + file + "\n");
      for (int i = file; i < ROWS; i += 2) {
        text.append("k%05d,\"a,%d\",%d\n".formatted(i, i, -i));
      }
      try (var out = hdfs.create(new Path("/in/" + file + ".csv"))) {
        out.write(Bytes.toBytes(text.toString()));
      }
    }
    for (int i = 0; i < ROWS; i++) {
      CELLS.addAll(List.of("k%05d f:a=a,%d".formatted(i, i), "k%05d g:b=%d".formatted(i, -i)));
    }
  }

  @AfterAll
  static void stop() {
    IOUtils.closeStreams(hbase, hdfs, cluster);
  }

  private static ProcessBuilder load(String table, String options) {
    String arguments =
        "load hdfs:///in --no-header --columns HBASE_ROW_KEY,f:a,g:b --max-rejects 2 --json"
            + " --write hfiles --hbase-table "
            + table
            + " "
            + options;
    return cluster.hivebase(arguments.split(" "));
  }

  private static void create(String table, String... splits) throws IOException {
    try (Admin admin = hbase.getAdmin()) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(TableName.valueOf(table))
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of("f"))
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of("g"))
              .build(),
          Bytes.toByteArrays(splits));
    }
  }

  private static FileStatus[] find(String glob) throws IOException {
    FileStatus[] found = hdfs.globStatus(new Path(glob));
    return found == null ? new FileStatus[0] : found;
  }

  private static void killWhen(ProcessBuilder command, Callable<Boolean> moment) throws Exception {
    java.nio.file.Path output = folder.resolve("killed.txt");
    Process process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      while (!moment.call()) {
        assertThat(process.isAlive()).as(Files.readString(output)).isTrue();
        Thread.sleep(10);
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void aJobShipsItsJarsAndSurvivesAFailedAttempt() throws Exception {
    create("on_yarn", "k10000");
    java.nio.file.Path rejects = folder.resolve("rejects.csv");

    Run run =
        Run.of(
                load(
                    "on_yarn",
                    "--engine mapreduce --rejects "
                        + rejects.toUri()
                        + " -D hivebase.load.task.bytes=300k -D hivebase.load.range.bytes=200k"
                        + " -D mapreduce.map.output.compress=true"
                        + " -D mapreduce.map.output.compress.codec="
                        + FailingCodec.class.getName()))
            .succeeded();

    assertThat(run.out().replace(" ", ""))
        .contains("\"read\":20002", "\"loaded\":20000", "\"rejected\":2");
    assertThat(Files.readAllLines(rejects)).filteredOn(line -> line.contains("bad")).hasSize(2);
    assertThat(new RawTables(hbase).cells("on_yarn")).isEqualTo(CELLS);
    assertThat(find("hivebase-staging/*")).isEmpty();
    assertThat(history())
        .contains("This attempt fails on purpose", "_m_000000_1", "_m_000001_", "_r_000001_");
  }

  /** The job's history, which reaches its folder a moment after the job's end. */
  private static String history() throws Exception {
    for (int wait = 0; wait < 600; wait++) {
      for (FileStatus file : find("/jobs/history/{done_intermediate/*,done/*/*/*/*}/*.jhist")) {
        try (var in = hdfs.open(file.getPath())) {
          return Bytes.toString(in.readAllBytes());
        }
      }
      Thread.sleep(100);
    }
    throw new AssertionError("YARN has no history of a job.");
  }

  @Test
  void ctrlCStopsTheJobAndRemovesTheStaging() throws Exception {
    create("cancelled", "k10000");
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(cluster.configuration());
      yarn.start();
      ProcessBuilder command = load("cancelled", "--engine mapreduce");
      Process process =
          command.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
      List<ApplicationReport> jobs = List.of();
      try {
        while (jobs.isEmpty() && process.isAlive()) {
          Thread.sleep(50);
          jobs = yarn.getApplications(EnumSet.of(YarnApplicationState.ACCEPTED));
        }
      } finally {
        // The JVM treats SIGTERM as it does SIGINT, which a process in the background may ignore.
        process.destroy();
        process.waitFor();
      }

      assertThat(jobs).hasSize(1);
      assertThat(
              yarn.getApplicationReport(jobs.get(0).getApplicationId()).getYarnApplicationState())
          .isEqualTo(YarnApplicationState.KILLED);
    }
    assertThat(find("hivebase-staging/*")).isEmpty();
    assertThat(new RawTables(hbase).cells("cancelled")).isEmpty();
  }

  @Test
  void aStagingFolderOverItsQuotaIsNamedAndLeftEmpty() throws Exception {
    create("no_room", "k10000");
    Path staging = new Path("/small");
    hdfs.mkdirs(staging);
    hdfs.setQuota(staging, HdfsConstants.QUOTA_DONT_SET, 1 << 20);

    Run run = Run.of(load("no_room", "-D hivebase.staging.dir=/small"));

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err())
        .containsPattern("No room is left in hdfs://\\S+/small/")
        .contains("quota of /small is exceeded", "Nothing was loaded", "hivebase.staging.dir");
    assertThat(find("/small/*")).isEmpty();
    assertThat(new RawTables(hbase).cells("no_room")).isEmpty();
  }

  @Test
  void aLoadKilledInGenerationOrInItsCommitEndsRightOrFailsVisibly() throws Exception {
    create("killed", "k05000", "k15000");
    RawTables tables = new RawTables(hbase);
    killWhen(
        load(
            "killed",
            "--prepare hdfs:///first --engine mapreduce -D mapreduce.framework.name=local"),
        () -> find("/first/.work/job").length > 0);
    assertThat(tables.cells("killed")).isEmpty();
    assertThat(Run.of(cluster.hivebase("commit", "hdfs:///first")).err())
        .contains("not prepared to its end");

    Run.of(load("killed", "--prepare hdfs:///second")).succeeded();
    assertThat(hdfs.getFileStatus(new Path("/second")).getPermission()).hasToString("rwx------");
    try (Admin admin = hbase.getAdmin()) {
      // The commit has made its checks, waits for this region, and is killed while it does.
      hdfs.mkdirs(new Path("/second/.work/done"));
      byte[] closed = admin.getRegions(TableName.valueOf("killed")).get(1).getRegionName();
      admin.unassign(closed);
      killWhen(
          cluster.hivebase("commit", "hdfs:///second"),
          () -> find("/second/.work/done/*").length == 2);
      admin.assign(closed);
      admin.splitRegionAsync(closed, Bytes.toBytes("k10000")).get();
    }
    // As after a kill before the journal's entry, and a server's crash with a file on its way in.
    hdfs.delete(find("/second/.work/done/*")[0].getPath(), false);
    Path waiting = find("/second/f/*")[0].getPath();
    Path handover = new Path(find("/hbase/staging/*killed*")[0].getPath(), "f");
    assertThat(hdfs.mkdirs(handover) && hdfs.rename(waiting, handover)).isTrue();

    Run.of(cluster.hivebase("commit", "hdfs:///second")).succeeded();

    assertThat(tables.cells("killed")).isEqualTo(CELLS);
    assertThat(find("/{second,hbase/staging/*killed*}")).isEmpty();
  }
}
