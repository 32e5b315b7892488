package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.read.CellSelection.Method;
import io.hivebase.mapping.Column;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Picks the cheapest way to fetch a selection, from the sizes of the first few rows' cells. Costs
 * are rough nanoseconds of server and client together, beyond those of passing over a cell.
 */
final class FetchCosts {
  private static final int SAMPLE_ROWS = 20;
  private static final int SAMPLE_CELLS = 2_000;
  private static final long CELL_OF_FAMILY = 150;
  private static final long NAMED_CELL = 250;

  /** Under MUST_PASS_ONE, HBase ignores a seek hint unless every filter gives one. */
  private static final long FILTERED_CELL = 400;

  private long families;
  private long columns;
  private long filter;

  private FetchCosts() {}

  static Method cheapest(Table table, ByteRange keys, CellSelection selection) throws IOException {
    if (!selection.allows(Method.FAMILIES)) {
      return Method.COLUMNS;
    }
    Scan sample =
        new Scan()
            .withStartRow(keys.start())
            .withStopRow(keys.stopRow())
            .setLimit(SAMPLE_ROWS)
            .setMaxResultsPerColumnFamily(SAMPLE_CELLS)
            .setCacheBlocks(false)
            .setFilter(new KeyOnlyFilter(/* lenAsVal= */ true));
    selection.fetched().forEach(column -> sample.addFamily(column.family()));
    FetchCosts costs = new FetchCosts();
    int limit = selection.limit();
    try (ResultScanner rows = table.getScanner(sample)) {
      for (Result row; (row = rows.next()) != null; ) {
        costs.add(row.rawCells(), selection, limit);
      }
    }
    if (selection.allows(Method.FILTER) && costs.filter < Math.min(costs.columns, costs.families)) {
      return Method.FILTER;
    }
    return costs.families < costs.columns ? Method.FAMILIES : Method.COLUMNS;
  }

  private void add(Cell[] row, CellSelection selection, int limit) {
    int inFamily = 0;
    for (int i = 0; i < row.length; i++) {
      Cell cell = row[i];
      inFamily = i > 0 && CellUtil.matchingFamily(cell, row[i - 1]) ? inFamily : 0;
      long bytes = Bytes.toInt(cell.getValueArray(), cell.getValueOffset());
      families += CELL_OF_FAMILY + bytes;
      if (isOf(selection.fetched(), cell)) {
        columns += limit < 0 || inFamily++ < limit ? NAMED_CELL + bytes : 0;
        filter += FILTERED_CELL;
      }
      if (isOf(selection.wanted(), cell)) {
        filter += NAMED_CELL + bytes;
      }
    }
  }

  private static boolean isOf(List<Column> columns, Cell cell) {
    for (Column column : columns) {
      if (column.covers(
              cell.getQualifierArray(), cell.getQualifierOffset(), cell.getQualifierLength())
          && CellUtil.matchingFamily(cell, column.family())) {
        return true;
      }
    }
    return false;
  }
}
