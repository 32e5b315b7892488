package io.hivebase.handler.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestSandbox;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Connections that each add the jar, and an HBase that is not as the table says. */
class ConnectionsIT {
  private static final String DATABASE = "connections";

  /** Every HBase connection has one such thread, named after its address in memory. */
  private static final Pattern CLIENT_THREAD =
      Pattern.compile("ReadOnlyZKClient-[^,@]*@\\w+|hivebase-(scan|connect)");

  @BeforeAll
  static void createTable() throws Exception {
    try (HandlerSession hive = new HandlerSession(DATABASE)) {
      hive.raw.create(DATABASE, "f");
      String large = "x".repeat(20_000);
      hive.raw.put(
          DATABASE,
          IntStream.range(0, 400)
              .boxed()
              .flatMap(i -> List.of("r" + i + " f:n=" + i, "r" + i + " f:large=" + large).stream())
              .toArray(String[]::new));
      hive.map("t", "k string, n int, large string", DATABASE, ":key,f:n,f:large");
    }
  }

  @Test
  void connectionsInTurnAndAtOnceLeaveNoHBaseClientBehind() throws Exception {
    try (HandlerSession watcher = new HandlerSession(DATABASE)) {
      Set<String> before = clientThreads(watcher);
      useAndClose("tez");
      useAndClose("mr");
      ExecutorService pool = Executors.newFixedThreadPool(3);
      Callable<Void> user = () -> useAndClose("tez");
      for (Future<Void> done : pool.invokeAll(Collections.nCopies(3, user))) {
        done.get();
      }
      pool.shutdown();
      // A closed client's threads take a moment to end.
      for (int i = 0; i < 100 && !before.containsAll(clientThreads(watcher)); i++) {
        Thread.sleep(200);
      }
      assertThat(clientThreads(watcher)).isSubsetOf(before);
    }
  }

  private static Void useAndClose(String engine) throws Exception {
    try (HandlerSession hive = new HandlerSession(DATABASE)) {
      hive.execute("SET hive.execution.engine=" + engine);
      assertThat(hive.rows("SELECT sum(n) FROM t WHERE k LIKE 'r39%'")).containsExactly("3984");
      // This leaves a scan that has fetched ahead and is waiting.
      assertThat(hive.rows("SELECT k, length(large) FROM t LIMIT 1")).containsExactly("r0 20000");
    }
    return null;
  }

  private static Set<String> clientThreads(HandlerSession hive) throws Exception {
    String threads = hive.rows("SELECT reflect('java.lang.Thread', 'getAllStackTraces')").get(0);
    assertThat(threads).contains("HiveServer2");
    return CLIENT_THREAD
        .matcher(threads)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  @Test
  void aDisabledOrMissingTableOrFamilyIsNamed() throws Exception {
    RawTables raw = new RawTables(TestSandbox.shared().hbase());
    raw.create("comes_and_goes", "f");
    try (HandlerSession hive = new HandlerSession(DATABASE);
        Admin admin = raw.hbase().getAdmin()) {
      hive.map("gone", "k string, v string", "comes_and_goes", ":key,f:v");
      admin.disableTable(TableName.valueOf("comes_and_goes"));
      assertThatThrownBy(() -> hive.rows("SELECT * FROM gone"))
          .hasMessageContaining("The HBase table comes_and_goes is disabled");
      raw.drop("comes_and_goes");
      for (String query :
          List.of("SELECT * FROM gone WHERE k = 'a'", "SELECT count(*) FROM gone")) {
        assertThatThrownBy(() -> hive.rows(query))
            .hasMessageContaining("The HBase table comes_and_goes does not exist");
      }
      raw.create("comes_and_goes", "g");
      for (String query : List.of("SELECT * FROM gone", "SELECT k FROM gone")) {
        assertThatThrownBy(() -> hive.rows(query))
            .hasMessageContaining("comes_and_goes has no family f.");
      }
      raw.create("comes_and_goes", "f");
      assertThat(hive.rows("SELECT * FROM gone")).isEmpty();
    }
  }

  @Test
  void aSilentZooKeeperIsNamed() throws Exception {
    try (HandlerSession hive = new HandlerSession(DATABASE);
        ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      hive.execute(
          "SET hbase.zookeeper.property.clientPort=" + silent.getLocalPort(),
          "SET hivebase.connect.timeout=1");
      assertThatThrownBy(() -> hive.rows("SELECT * FROM t"))
          .hasMessageContainingAll(
              "No answer in 1 s", "port " + silent.getLocalPort(), "hbase.zookeeper.quorum");
    }
  }
}
