package io.hivebase.load;

import io.hivebase.mapping.TableMapping;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * A table for tests of the loader, mapped as the key k, the plain columns a and b in family f, the
 * map p over f's qualifiers that start with p_, and the map m over family g.
 */
final class LoadTable {
  /** A value that makes a load large enough to leave out its markers in an empty table. */
  static final String LARGE = "v".repeat(300_000);

  final Connection hbase;
  final TableName name;
  final TableMapping mapping;
  final java.nio.file.Path staging = Project.scratch("staging");
  private long lastTime;

  LoadTable(Connection hbase, String table) {
    this.hbase = hbase;
    name = TableName.valueOf(table);
    mapping =
        TableMapping.of(
            List.of("k", "a", "b", "p", "m"),
            List.of("string", "string", "string", "map<string,string>", "map<string,string>"),
            Map.of(
                TableMapping.COLUMNS_MAPPING,
                ":key,f:a,f:b,f:p_.*,g:",
                TableMapping.TABLE_NAME,
                table));
  }

  static LoadTable create(String table, String... splits) throws IOException {
    return new LoadTable(TestHBase.connection(), table).create(family -> family, splits);
  }

  LoadTable create(UnaryOperator<ColumnFamilyDescriptorBuilder> settings, String... splits)
      throws IOException {
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(name);
    for (String family : List.of("f", "g")) {
      table.setColumnFamily(
          settings.apply(ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(family))).build());
    }
    try (Admin admin = hbase.getAdmin()) {
      admin.createTable(table.build(), splits.length == 0 ? null : Bytes.toByteArrays(splits));
    }
    return this;
  }

  /** Options whose time is after every earlier write of the test. */
  LoadOptions options() {
    lastTime = Math.max(lastTime, System.currentTimeMillis()) + 1;
    return new LoadOptions().timestamp(lastTime).threads(2).staging(new Path(staging.toUri()));
  }

  Path folder(String child) {
    return new Path(staging.resolve(child).toUri());
  }

  LoadResult load(LoadOptions options, String... lines) {
    return load(options, 2, Arrays.asList(lines));
  }

  LoadResult load(LoadOptions options, int linesPerPart, List<String> lines) {
    return new Loader(hbase)
        .load(mapping, Script.of(mapping, options.cells(), linesPerPart, lines), options);
  }

  LoadResult commit(Path folder) {
    return new Loader(hbase).commit(folder);
  }

  void put(String... cells) throws IOException {
    new RawTables(hbase).put(name.toString(), cells);
  }

  List<String> cells() throws IOException {
    return new RawTables(hbase).cells(name.toString());
  }

  /** Drops the deleted cells and their markers. */
  void compact() throws IOException {
    for (HRegion region : TestHBase.servers().getRegionServer(0).getRegions(name)) {
      region.flush(true);
      region.compact(true);
    }
  }

  /** Every version and marker, as {@code "row family:qualifier Type time"}. */
  List<String> raw() throws IOException {
    List<String> cells = new ArrayList<>();
    try (Table table = hbase.getTable(name);
        ResultScanner rows = table.getScanner(new Scan().setRaw(true).readAllVersions())) {
      for (Result row : rows) {
        for (Cell cell : row.rawCells()) {
          cells.add(
              "%s %s:%s %s %d"
                  .formatted(
                      Bytes.toString(row.getRow()),
                      Bytes.toString(CellUtil.cloneFamily(cell)),
                      Bytes.toString(CellUtil.cloneQualifier(cell)),
                      cell.getType(),
                      cell.getTimestamp()));
        }
      }
    }
    return cells;
  }

  /** What the loads have left in the staging folder. */
  List<java.nio.file.Path> staged() throws IOException {
    try (Stream<java.nio.file.Path> files = Files.list(staging)) {
      return files.toList();
    }
  }

  /** The HFiles of one family in a prepared folder. */
  List<java.nio.file.Path> files(String child, String family) throws IOException {
    try (Stream<java.nio.file.Path> files = Files.list(staging.resolve(child).resolve(family))) {
      return files.sorted().toList();
    }
  }
}
