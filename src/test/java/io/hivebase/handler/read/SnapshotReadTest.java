package io.hivebase.handler.read;

import static io.hivebase.handler.read.DirectRead.call;
import static io.hivebase.handler.read.RandomHistory.read;
import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A snapshot's files must give the rows that the region server gave when it was taken. */
class SnapshotReadTest {
  private static final TableName NAME = TableName.valueOf("snapshot_read");
  private static RandomHistory history;
  private static Admin admin;
  private static List<String> live;

  @BeforeAll
  static void takeASnapshotWithEveryKindOfFile() throws Exception {
    admin = TestHBase.connection().getAdmin();
    history = new RandomHistory(admin, 11);
    history.create(NAME);
    admin
        .splitRegionAsync(admin.getRegions(NAME).get(0).getRegionName(), toBytes("r5"))
        .get(60, TimeUnit.SECONDS);
    history.mutate(NAME);
    admin.snapshot("before", NAME);
    live = read(NAME).rows();
    history.mutate(NAME);
  }

  @AfterAll
  static void close() throws Exception {
    admin.close();
  }

  @Test
  void versionsDeletesAndExpiryAreAsOnTheServer() throws Exception {
    assertThat(live).hasSizeGreaterThan(200).isNotEqualTo(read(NAME).rows());
    DirectRead snapshot = read(NAME).snapshot("before");
    assertThat(snapshot.rows()).isEqualTo(live);
    snapshot.job.setLong("mapreduce.input.fileinputformat.split.maxsize", 10_000);
    assertThat(snapshot.splits()).hasSizeGreaterThan(4);
    assertThat(snapshot.rows()).isEqualTo(live);
  }

  @Test
  void keyRangesAreSought() throws Exception {
    DirectRead snapshot = read(NAME).snapshot("before");
    snapshot.where(
        call("like", LiveReadTest.column("k", "string"), new ExprNodeConstantDesc("r7%")));
    assertThat(snapshot.splits()).hasSize(1);
    assertThat(snapshot.rows())
        .isNotEmpty()
        .isEqualTo(live.stream().filter(row -> row.startsWith("{k:r7")).toList());
    assertThat(snapshot.counter("ROWS_SCANNED")).isLessThanOrEqualTo(11);
  }

  @Test
  void aCloneIsReadThroughItsLinksAndOtherTablesLive() throws Exception {
    TableName clone = TableName.valueOf("snapshot_read_clone");
    admin.cloneSnapshot("before", clone);
    history.mutate(clone);
    admin.snapshot("of_clone", clone);
    List<String> rows = read(clone).snapshot("before").rows();
    assertThat(rows).isNotEqualTo(live).isEqualTo(read(clone).rows());
    new RawTables(TestHBase.connection()).drop(clone.toString());
    assertThat(read(clone).snapshot("of_clone").rows()).isEqualTo(rows);
  }

  @Test
  void aMissingSnapshotOrFamilyIsNamed() {
    assertThatThrownBy(() -> read(NAME).snapshot("typo").rows())
        .hasMessageContaining("There is no snapshot \"typo\"");
    assertThatThrownBy(() ->
            new DirectRead(NAME.toString(), "k,v", "string:string", ":key,z:v")
                .snapshot("before")
                .rows())
        .hasMessageContaining("its family z is missing");
  }
}
