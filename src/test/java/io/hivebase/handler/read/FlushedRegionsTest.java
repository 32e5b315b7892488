package io.hivebase.handler.read;

import static io.hivebase.handler.read.DirectRead.call;
import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.coprocessor.ObserverContext;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessor;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessorEnvironment;
import org.apache.hadoop.hbase.coprocessor.RegionObserver;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.HStore;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RecordReader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A live table's files must give the rows that its servers give, or be left alone. */
class FlushedRegionsTest {
  private static final int ROWS = 5_000;
  private static final RawTables RAW = new RawTables(TestHBase.connection());
  private static Admin admin;

  /** Stands for access rules: it hides the rows before r2000. */
  public static final class Censor implements RegionCoprocessor, RegionObserver {
    @Override
    public Optional<RegionObserver> getRegionObserver() {
      return Optional.of(this);
    }

    @Override
    public void preScannerOpen(ObserverContext<RegionCoprocessorEnvironment> context, Scan scan) {
      scan.withStartRow(toBytes("r2000"));
    }
  }

  @BeforeAll
  static void connect() throws Exception {
    admin = TestHBase.connection().getAdmin();
  }

  @AfterAll
  static void close() throws Exception {
    admin.close();
  }

  @Test
  void versionsDeletesAndExpiryAreAsOnTheServer() throws Exception {
    TableName name = TableName.valueOf("flushed_history");
    new RandomHistory(admin, 12).create(name);
    List<String> served = by("servers", RandomHistory.read(name)).rows();
    awaitFiles(() -> by("files", RandomHistory.read(name)));
    assertThat(by("files", RandomHistory.read(name)).rows())
        .hasSizeGreaterThan(200)
        .isEqualTo(served);
  }

  @Test
  void longScansUseTheFilesAndShortOrFilteredOnesTheServer() throws Exception {
    String table = flushed("flushed_routes");
    DirectRead fetch = read(table);
    fetch.job.unset("hive.exec.plan");
    assertThat(fetch.splits()).hasSize(1);
    for (DirectRead all : List.of(read(table), fetch)) {
      assertThat(all.rows()).hasSize(ROWS);
      assertThat(all.counter("ROWS_FROM_FILES")).isEqualTo(ROWS);
    }
    assertServed(where(table, "k", "r1%"), 1_000);
    assertServed(where(table, "v", "x%"), ROWS);
    assertServed(by("servers", read(table)), ROWS);
    assertThatThrownBy(by("disk", read(table))::rows)
        .hasMessageContaining("hivebase.read is \"disk\", but must be one of auto, files, servers");
  }

  @Test
  void oneUnflushedCellOrDeleteSendsTheRegionToItsServer() throws Exception {
    String table = flushed("flushed_memstore");
    RAW.put(table, "s f:v=new");
    assertServed(read(table), ROWS + 1);
    admin.flush(TableName.valueOf(table));
    delete(table, "r0007");
    assertServed(read(table), ROWS);
  }

  @Test
  void aFileThatWasCompactedAwayBringsNoRowBack() throws Exception {
    String table = flushed("flushed_compacted");
    HStore store = store(table);
    Path old = store.getStorefiles().iterator().next().getPath();
    Path kept = new Path(Project.scratch("compacted").resolve("file").toUri());
    FileUtil.copy(
        store.getFileSystem(), old, store.getFileSystem(), kept, false, admin.getConfiguration());
    delete(table, "r0007");
    compact(table);
    // As when the archiver has moved the file of markers, and not yet the one that they hide.
    store.getFileSystem().rename(kept, old);
    assertServed(read(table), ROWS - 1);
    store.getFileSystem().delete(old, false);
    DirectRead after = read(table);
    assertThat(after.rows()).hasSize(ROWS - 1);
    assertThat(after.counter("ROWS_FROM_FILES")).isEqualTo(ROWS - 1);
  }

  @Test
  void whenAFileIsLostUnderTheReaderTheServerGivesTheRest() throws Exception {
    String table = flushed("flushed_lost");
    List<String> expected = by("servers", read(table)).rows();
    HStoreFile file = store(table).getStorefiles().iterator().next();
    DirectRead read = read(table);
    List<String> rows = new ArrayList<>();
    try (RandomAccessFile bytes = new RandomAccessFile(file.getPath().toUri().getPath(), "rw");
        RecordReader<?, Writable> reader =
            new HBaseRowInputFormat().getRecordReader(read.splits()[0], read.job, read)) {
      for (Writable row = reader.createValue(); reader.next(null, row); ) {
        rows.add(read.format(((ObjectWritable) row).get()));
        if (rows.size() == 10) {
          compact(table);
          bytes.setLength(0);
        }
      }
    }
    assertThat(rows).isEqualTo(expected);
    assertThat(read.counter("ROWS_FROM_FILES")).isBetween(10L, ROWS - 1L);
  }

  @Test
  void aCoprocessorOnTheTableOrItsServersIsNeverBypassed() throws Exception {
    String plain = flushed("flushed_plain");
    TableName censored = TableName.valueOf("flushed_censored");
    admin.createTable(
        TableDescriptorBuilder.newBuilder(censored)
            .setColumnFamily(ColumnFamilyDescriptorBuilder.of("f"))
            .setCoprocessor(Censor.class.getName())
            .build());
    try {
      fill(censored.toString());
      assertServed(by("files", read(censored.toString())), ROWS - 2_000);
      await(() -> !FileAccess.isAllowed(TestHBase.connection(), read(plain).read()));
      assertServed(read(plain), ROWS);
    } finally {
      RAW.drop(censored.toString());
    }
  }

  @Test
  void withoutTheFilesAtHandTheServersAnswer() throws Exception {
    String table = flushed("flushed_elsewhere");
    for (String root : List.of(Project.scratch("no-root").toUri().toString(), "unknown:/hbase")) {
      DirectRead read = read(table);
      read.job.set("hbase.rootdir", root);
      assertServed(read, ROWS);
    }
  }

  private static void assertServed(DirectRead read, int rows) throws Exception {
    assertThat(read.rows()).hasSize(rows);
    assertThat(read.counter("ROWS_FROM_FILES")).isZero();
  }

  private static DirectRead read(String table) throws Exception {
    return new DirectRead(table, "k,v", "string:string", ":key,f:v");
  }

  private static DirectRead where(String table, String column, String pattern) throws Exception {
    return read(table)
        .where(
            call("like", LiveReadTest.column(column, "string"), new ExprNodeConstantDesc(pattern)));
  }

  private static DirectRead by(String route, DirectRead read) {
    read.job.set("hivebase.read", route);
    return read;
  }

  /** A table of one file, which queries read. */
  private static String flushed(String table) throws Exception {
    RAW.create(table, "f");
    fill(table);
    awaitFiles(() -> read(table));
    return table;
  }

  private static void fill(String table) throws Exception {
    String value = "x".repeat(500);
    RAW.put(
        table,
        IntStream.range(0, ROWS)
            .mapToObj(i -> "r%04d f:v=%s".formatted(i, value))
            .toArray(String[]::new));
    admin.flush(TableName.valueOf(table));
  }

  /** The master learns of regions and coprocessors from the servers' next report. */
  static void awaitFiles(Callable<DirectRead> query) throws Exception {
    await(() -> {
      DirectRead read = query.call();
      read.rows();
      return read.counter("ROWS_FROM_FILES") > 0;
    });
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).isLessThan(200);
      Thread.sleep(50);
    }
  }

  private static void delete(String table, String row) throws Exception {
    try (Table open = TestHBase.connection().getTable(TableName.valueOf(table))) {
      open.delete(new Delete(toBytes(row)));
    }
  }

  private static void compact(String table) throws Exception {
    region(table).flush(true);
    region(table).compact(true);
    store(table).closeAndArchiveCompactedFiles();
  }

  private static HStore store(String table) {
    return region(table).getStore(toBytes("f"));
  }

  private static HRegion region(String table) {
    return TestHBase.servers().getRegionServer(0).getRegions(TableName.valueOf(table)).get(0);
  }
}
