package io.hivebase.load.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line and the handler against an HBase and a HiveServer2 that require Kerberos. */
class KerberosIT {
  private static final String TOKENS = "owner's tokens";

  private static Path folder;
  private static ServerProcess cluster;

  @BeforeAll
  static void start() throws Exception {
    folder = Project.scratch("kerberos");
    cluster = new ServerProcess(SecureCluster.class, folder);
    run(
            "owner",
            """
            CREATE EXTERNAL TABLE secure (k string, v string)
            STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
            WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:v');
            """)
        .succeeded();
  }

  @AfterAll
  static void stop() {
    IOUtils.closeStream(cluster);
  }

  private static Run hivebase(String user, String... arguments) throws IOException {
    return runWithCredentials(user, cluster.hivebase(arguments));
  }

  private static Run runWithCredentials(String user, ProcessBuilder command) throws IOException {
    Map<String, String> environment = command.environment();
    environment.put(
        "JAVA_TOOL_OPTIONS", "-Djava.security.krb5.conf=" + folder.resolve("krb5.conf"));
    environment.put("KRB5CCNAME", folder.resolve(user + ".ticket").toString());
    String url = Files.readString(folder.resolve("url"));
    if (user.equals(TOKENS)) {
      environment.put("HADOOP_TOKEN_FILE_LOCATION", folder.resolve("owner.tokens").toString());
      environment.put("HIVEBASE_URL", url + ";auth=delegationToken");
    } else {
      environment.put("HIVEBASE_URL", url + ";principal=" + SecureCluster.SERVER);
    }
    return Run.of(command);
  }

  private static Run run(String user, String statements) throws IOException {
    Path script = Files.writeString(folder.resolve("script.hql"), "ADD JAR ${jar};\n" + statements);
    return hivebase(user, "run", script.toString());
  }

  private static Run load(String user, String line, String options) throws IOException {
    Path file = Files.writeString(folder.resolve("rows.tsv"), line + "\n");
    return hivebase(user, ("load " + file + " --no-header " + options).split(" "));
  }

  /** Loads the user's private files inside doAs, in a process whose login user is owner. */
  private static Run loadAsProxyUser(String user, String qualifier, String engine)
      throws IOException {
    return runWithCredentials(
        "owner",
        cluster.createJavaCommand(
            ProxyUserCommand.class,
            "%s load hdfs:///user/%<s/input --no-header --hbase-table secure --columns HBASE_ROW_KEY,f:%s --engine %s"
                .formatted(user, qualifier, engine)
                .split(" ")));
  }

  private static List<String> scanAsOwner(String options) throws IOException {
    return hivebase("owner", ("scan secure " + options).split(" ")).succeeded().lines();
  }

  @Test
  void theOwnerLoadsInsertsAndReadsWithATicketOrWithTokensAlone() throws IOException {
    load("owner", "old\t0", "--table secure --write hfiles").succeeded();
    load(TOKENS, "a\t1", "--table secure --write hfiles --engine mapreduce --replace").succeeded();

    Run query =
        run(
            TOKENS,
            "INSERT INTO secure SELECT 'b', count(v) + 1 FROM secure;\nSELECT concat(k, '=', v) FROM secure;\n");

    assertThat(query.succeeded().out()).contains("a=1", "b=2").doesNotContain("old=");
  }

  @Test
  void aUserWithWriteAloneSendsPutsAndCannotReplace() throws IOException {
    Run load = load("writer", "w\t1", "--table secure").succeeded();
    assertThat(load.out() + load.err()).contains("Sent Puts and Deletes", "CREATE rights");
    Run statements =
        run(
            "writer",
            "INSERT INTO secure VALUES ('x', '2');\nINSERT OVERWRITE TABLE secure VALUES ('y', '3');\n");
    assertThat(statements.err()).contains("User writer needs READ rights to replace");

    assertThat(scanAsOwner("--start w --columns f:v")).containsExactly("w\tf:v\t1", "x\tf:v\t2");
  }

  @Test
  void aUserWithNoRightsIsToldWhichAreNeeded() throws IOException {
    String refusal = "User stranger needs WRITE rights to load into HBase table secure";
    assertThat(load("stranger", "s\t1", "--hbase-table secure --columns HBASE_ROW_KEY,f:v").err())
        .contains(refusal);
    assertThat(run("stranger", "INSERT INTO secure VALUES ('s', '1');\n").err()).contains(refusal);
    Run query = run("stranger", "SELECT * FROM secure;\n");
    assertThat(query.exit()).isEqualTo(1);
    assertThat(query.err()).contains("stranger");
    assertThat(loadAsProxyUser("stranger", "v", "local").err()).contains(refusal);

    assertThat(scanAsOwner("--start s --stop t")).isEmpty();
  }

  /** A thread that ran as the login user could read neither the input nor the staging directory. */
  @Test
  void insideDoAsAUserWithWriteAloneLoadsOnBothEngines() throws IOException {
    List<String> engines = List.of("local", "mapreduce");
    for (String engine : engines) {
      Run load = loadAsProxyUser("writer", engine, engine).succeeded();
      // The login user has the CREATE permission, and would not get this note.
      assertThat(load.out() + load.err()).contains("Sent Puts and Deletes", "CREATE rights");
    }

    List<String> expectedCells = new ArrayList<>();
    for (int index = 0; index < SecureCluster.INPUT_FILE_COUNT; index++) {
      for (String engine : engines) {
        expectedCells.add("writer%d\tf:%s\t%d".formatted(index, engine, index));
      }
    }
    assertThat(scanAsOwner("--columns f:local,f:mapreduce")).isEqualTo(expectedCells);
  }

  /** With these settings Hadoop or Hive starts plain threads inside HiveServer2. */
  @ParameterizedTest
  @ValueSource(strings = {"hive.execution.engine=mr", "hive.exec.parallel=true"})
  void tasksReadAsTheSessionUser(String setting) throws IOException {
    String script =
        """
        SET %s;
        SET hive.fetch.task.conversion=none;
        SELECT k FROM secure;
        """
            .formatted(setting);

    run("owner", script).succeeded();
    long denialCount = countLoggedReadDenials();
    assertThat(run("stranger", script).exit()).isEqualTo(1);
    // After a failed MapReduce job, Hive tells its client only "return code 2".
    assertThat(countLoggedReadDenials()).isGreaterThan(denialCount);
  }

  private static long countLoggedReadDenials() throws IOException {
    try (Stream<String> lines = Files.lines(Project.path("target/servers.log"))) {
      return lines
          .filter(line -> line.contains("user 'stranger' (table=secure, action=READ)"))
          .count();
    }
  }
}
