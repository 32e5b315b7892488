package io.hivebase.handler.read;

import io.hivebase.HivebaseException;
import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.jspecify.annotations.Nullable;

/** Builds the scans of one read. */
final class Scans {
  /**
   * A quarter of HBase's default, so that a reply is still in the CPU's cache when it is decoded.
   */
  private static final int REPLY_BYTES = 1 << 19;

  private final TableRead read;
  private final CellSelection cells;
  private final CellSelection.Method method;
  private final @Nullable Filter values;

  Scans(TableRead read, @Nullable Filter values, CellSelection.Method method) {
    this.method = method;
    this.read = read;
    this.values = values;
    cells = read.cells();
  }

  /**
   * A scan of keys that lie in one region. hbase.scan.batch is not applied: it tears rows apart.
   */
  Scan of(ByteRanges keys) {
    List<Filter> filters = new ArrayList<>();
    Scan scan = within(keys, filters).setMaxResultSize(REPLY_BYTES);
    // Metrics cost a pass over the cells, and only a filter hides from the client what was scanned.
    scan.setScanMetricsEnabled(values != null);
    if (values != null) {
      filters.add(values);
    }
    cells.addTo(scan, filters, method);
    if (!filters.isEmpty()) {
      scan.setFilter(filters.size() == 1 ? filters.get(0) : new FilterList(filters));
    }
    String cacheBlocks = read.setting("hbase.scan.cacheblock");
    scan.setCacheBlocks(cacheBlocks == null ? keys.isPoints() : Boolean.parseBoolean(cacheBlocks));
    String caching = read.setting("hbase.scan.cache");
    if (caching != null) {
      if (!caching.matches("[1-9][0-9]{0,8}")) {
        throw new HivebaseException(
            "hbase.scan.cache is \"" + caching + "\", but must be a number of rows.");
      }
      scan.setCaching(Integer.parseInt(caching));
    }
    return scan;
  }

  /** A scan over the span of the keys. The filter that skips the gaps is added to the list. */
  static Scan within(ByteRanges keys, List<Filter> filters) {
    if (keys.list().size() > 1) {
      List<RowRange> ranges = new ArrayList<>();
      keys.list()
          .forEach(range -> ranges.add(new RowRange(range.start(), true, range.stopRow(), false)));
      filters.add(new MultiRowRangeFilter(ranges));
    }
    ByteRange span = keys.span();
    // HBase uses its Bloom filters only when the stop row is the start row.
    return new Scan()
        .withStartRow(span.start())
        .withStopRow(span.isPoint() ? span.start() : span.stopRow(), span.isPoint());
  }
}
