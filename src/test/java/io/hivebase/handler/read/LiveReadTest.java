package io.hivebase.handler.read;

import static io.hivebase.handler.read.DirectRead.call;
import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.read.CellSelection.Method;
import io.hivebase.testing.TestHBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the servers are asked for, and how the work is split. */
class LiveReadTest {
  private static final TableName NAME = TableName.valueOf("live_read");
  private static final List<String> CELLS =
      List.of("a:p", "a:pq", "a:q", "a:r", "a:x", "b:p", "b:s", "b:x");
  private static final int DENSE_ROWS = 20_000;
  private static Table table;

  /** Families a and b are sparse and have old versions, d is dense, and m has a large cell. */
  @BeforeAll
  static void fill() throws Exception {
    TableDescriptorBuilder descriptor = TableDescriptorBuilder.newBuilder(NAME);
    for (String family : List.of("a", "b", "d", "m")) {
      descriptor.setColumnFamily(
          ColumnFamilyDescriptorBuilder.newBuilder(toBytes(family)).setMaxVersions(2).build());
    }
    Random random = new Random(3);
    List<Put> puts = new ArrayList<>();
    for (int i = 0; i < 1500; i++) {
      String[] cell = CELLS.get(random.nextInt(CELLS.size())).split(":");
      puts.add(
          new Put(toBytes("s" + random.nextInt(500)))
              .addColumn(toBytes(cell[0]), toBytes(cell[1]), i, toBytes("v" + random.nextInt(3))));
    }
    for (int i = 0; i < DENSE_ROWS; i++) {
      puts.add(
          new Put(toBytes(key(i)))
              .addColumn(toBytes("d"), toBytes("a"), new byte[300])
              .addColumn(toBytes("d"), toBytes("n"), toBytes("" + i % 1000)));
    }
    Put blob = new Put(toBytes("blob")).addColumn(toBytes("m"), toBytes("a"), new byte[9000]);
    puts.add(blob.addColumn(toBytes("m"), toBytes("v"), toBytes("small")));
    table = TestHBase.connection().getTable(NAME);
    try (Admin admin = TestHBase.connection().getAdmin()) {
      admin.createTable(descriptor.build(), new byte[][] {toBytes(key(100)), toBytes("s")});
      table.put(puts);
      admin.flush(NAME);
    }
  }

  @Test
  void everyMethodGivesWhatAPlainScanGives() throws Exception {
    Random random = new Random(5);
    List<String> entries =
        List.of("a:p", "a:pq", "a:q", "a:r", "b:p", "b:s", "a:p.*", "b:", ":timestamp");
    int filtered = 0;
    for (int round = 0; round < 80; round++) {
      List<String> mapped =
          entries.stream()
              .filter(e -> e.equals("a:q") || random.nextInt(entries.indexOf(e) < 6 ? 2 : 5) == 0)
              .toList();
      DirectRead direct =
          new DirectRead(
              NAME.toString(),
              "k,"
                  + String.join(
                      ",", IntStream.range(0, mapped.size()).mapToObj(i -> "c" + i).toList()),
              "string:"
                  + String.join(
                      ":",
                      mapped.stream()
                          .map(e ->
                              e.startsWith(":")
                                  ? "bigint"
                                  : e.matches(".*[:*]") ? "map<string,string>" : "string")
                          .toList()),
              ":key," + String.join(",", mapped));
      TableRead read =
          direct
              .select(
                  IntStream.rangeClosed(0, mapped.size())
                      .filter(i -> i == 0 || random.nextInt(3) == 0)
                      .boxed()
                      .toArray(Integer[]::new))
              .read();
      List<String> expected = decoded(direct, read, new Scan().withStartRow(toBytes("s")));
      assertThat(expected).hasSizeGreaterThan(100);
      for (Method method : Method.values()) {
        if (read.cells().allows(method)) {
          filtered += method == Method.FILTER ? 1 : 0;
          Scan scan =
              new Scans(read, null, method).of(ByteRanges.of(new ByteRange(toBytes("s"), null)));
          // A small limit makes the server send rows in parts.
          scan.setMaxResultSize(round % 20 == 0 ? 1 : 1 << 20);
          assertThat(decoded(direct, read, scan))
              .as("%s of %s by %s", read.wanted(), mapped, method)
              .isEqualTo(expected);
        }
      }
    }
    assertThat(filtered).isGreaterThan(10);
  }

  @Test
  void countingMovesNoValuesAndLeavesTheBlockCacheAlone() throws Exception {
    Scan scan = new Scans(dense().select().read(), null, Method.COLUMNS).of(ByteRanges.ALL);
    assertThat(scan.getCacheBlocks()).isFalse();
    List<Cell> cells = new ArrayList<>();
    try (ResultScanner rows = table.getScanner(scan)) {
      rows.forEach(row -> cells.addAll(row.listCells()));
    }
    assertThat(cells).hasSize(DENSE_ROWS).allMatch(cell -> cell.getValueLength() == 0);
  }

  @Test
  void largeCellsThatAreNotWantedStayOnTheServer() throws Exception {
    DirectRead direct =
        new DirectRead(NAME.toString(), "k,a,v", "string:string:string", ":key,m:a,m:v");
    assertThat(FetchCosts.cheapest(table, ByteRange.ALL, direct.select(2).read().cells()))
        .isEqualTo(Method.FILTER);
    assertThat(direct.rows()).containsExactly("{k:null,a:null,v:small}");
  }

  @Test
  void tenThousandKeysAreSoughtAndOtherRegionsSkipped() throws Exception {
    List<ExprNodeDesc> arguments = new ArrayList<>(List.of(column("k", "string")));
    IntStream.range(0, 10_000)
        .forEach(i -> arguments.add(new ExprNodeConstantDesc(key(100 + 5 * i))));
    DirectRead direct = dense().select(0).where(call("in", arguments.toArray(new ExprNodeDesc[0])));
    assertThat(direct.splits()).hasSize(1);
    assertThat(direct.rows()).hasSize((DENSE_ROWS - 100) / 5);
    assertThat(direct.counter("KEY_RANGES")).isEqualTo(10_000);
  }

  @Test
  void serversDropRowsByValue() throws Exception {
    DirectRead direct =
        dense().select(0, 2).where(call("=", column("n", "int"), new ExprNodeConstantDesc(7)));
    assertThat(direct.rows()).hasSize(DENSE_ROWS / 1000);
    assertThat(direct.counter("ROWS_SCANNED")).isGreaterThanOrEqualTo(DENSE_ROWS);
    assertThat(direct.counter("ROWS_RETURNED")).isEqualTo(DENSE_ROWS / 1000);
  }

  @Test
  void aLargeRegionIsCutIntoEvenSplits() throws Exception {
    DirectRead direct = dense().select(0);
    direct.job.setLong("mapreduce.input.fileinputformat.split.maxsize", 2 << 20);
    assertThat(direct.splits()).hasSizeGreaterThan(4);
    assertThat(direct.rows())
        .isEqualTo(
            IntStream.range(0, DENSE_ROWS)
                .mapToObj(i -> "{k:" + key(i) + ",a:null,n:null}")
                .toList());
  }

  @Test
  void valuesKeptAsMobsAreNotFilteredByTheirReferences() throws Exception {
    TableName name = TableName.valueOf("live_read_mobs");
    try (Admin admin = TestHBase.connection().getAdmin();
        Table mobs = TestHBase.connection().getTable(name)) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(name)
              .setColumnFamily(
                  ColumnFamilyDescriptorBuilder.newBuilder(toBytes("f"))
                      .setMobEnabled(true)
                      .setMobThreshold(1)
                      .build())
              .build());
      mobs.put(new Put(toBytes("r")).addColumn(toBytes("f"), toBytes("v"), toBytes("large")));
      admin.flush(name);
    }
    DirectRead direct = new DirectRead(name.toString(), "k,v", "string:string", ":key,f:v");
    assertThat(direct.select(0).rows()).containsExactly("{k:r,v:null}");
    direct.select(0, 1).where(call("=", column("v", "string"), new ExprNodeConstantDesc("large")));
    assertThat(direct.rows()).containsExactly("{k:r,v:large}");
  }

  private static List<String> decoded(DirectRead direct, TableRead read, Scan scan)
      throws Exception {
    RowDecoder decoder = new RowDecoder(read.schema(), read.wanted());
    List<String> decoded = new ArrayList<>();
    try (ResultScanner rows = table.getScanner(scan)) {
      for (Result row : rows) {
        if (decoder.decode(row.listCells())) {
          decoded.add(direct.format(decoder.row()));
        }
      }
    }
    return decoded;
  }

  private static DirectRead dense() throws Exception {
    return new DirectRead(NAME.toString(), "k,a,n", "string:string:int", ":key,d:a,d:n");
  }

  static ExprNodeDesc column(String name, String type) {
    return new ExprNodeColumnDesc(TypeInfoFactory.getPrimitiveTypeInfo(type), name, "t", false);
  }

  private static String key(int row) {
    return "d%05d".formatted(row);
  }
}
