package io.hivebase.handler.read;

import io.hivebase.handler.range.Condition;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.Column.Role;
import io.hivebase.mapping.TableMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.BinaryPrefixComparator;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.MultipleColumnPrefixFilter;
import org.apache.hadoop.hbase.filter.QualifierFilter;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The cells to fetch. A row belongs to the table if it has any mapped cell, so a scan of the wanted
 * cells alone would lose the rows that have none of them.
 */
final class CellSelection {
  /** Ways to get the wanted cells, and some mapped cell of every row. All give the same rows. */
  enum Method {
    /** Whole families, which costs a server the least for each cell. */
    FAMILIES,
    /** The mapped columns, up to the last wanted one. */
    COLUMNS,
    /**
     * The wanted columns and the key of each row's first cell. The filter is slow for each cell.
     */
    FILTER
  }

  private final List<Column> wanted;
  private final List<Column> fetched;
  private final boolean timestamp;
  private final boolean prefixes;

  CellSelection(TableMapping mapping, List<Column> used, Condition condition) {
    wanted = stored(used);
    timestamp = used.stream().anyMatch(column -> column.role() == Role.TIMESTAMP);
    fetched = !timestamp && needsCell(condition, wanted) ? wanted : stored(mapping.columns());
    prefixes = fetched.stream().anyMatch(c -> c.role() == Role.MAP && c.qualifier().length > 0);
  }

  /** The columns whose values the query uses. */
  List<Column> wanted() {
    return wanted;
  }

  /** The columns that must be looked at. */
  List<Column> fetched() {
    return fetched;
  }

  boolean allows(Method method) {
    // Under a prefix map, the first cell that a server finds may not be a mapped one.
    return method == Method.COLUMNS
        || (!wanted.isEmpty() && (method == Method.FAMILIES || (!timestamp && !prefixes)));
  }

  /** How many cells of a family are sure to include the wanted ones under COLUMNS, or -1. */
  int limit() {
    if (timestamp || prefixes) {
      return -1;
    }
    int limit = 1;
    for (Column column : wanted) {
      int rank = 0;
      for (Column other : fetched) {
        if (Arrays.equals(other.family(), column.family())) {
          if (other.role() == Role.MAP) {
            return -1;
          }
          rank += Bytes.compareTo(other.qualifier(), column.qualifier()) <= 0 ? 1 : 0;
        }
      }
      limit = Math.max(limit, rank);
    }
    return limit;
  }

  void addTo(Scan scan, List<Filter> filters, Method method) {
    // A later addColumn would narrow its family again, so whole families go last.
    for (Column column : fetched) {
      if (column.role() == Role.CELL) {
        scan.addColumn(column.family(), column.qualifier());
      }
    }
    for (Column column : fetched) {
      if (column.role() == Role.MAP || method == Method.FAMILIES) {
        scan.addFamily(column.family());
      }
    }
    if (method == Method.FILTER) {
      filters.add(new FilterList(FilterList.Operator.MUST_PASS_ONE, firstKey(), startLike(wanted)));
    } else if (method == Method.COLUMNS) {
      scan.setMaxResultsPerColumnFamily(limit());
      if (prefixes) {
        filters.add(startLike(fetched));
      }
      if (wanted.isEmpty()) {
        filters.add(new KeyOnlyFilter());
      }
    }
  }

  /** Passes a row's first cell without its value, unless the value is wanted. */
  private Filter firstKey() {
    FilterList first = new FilterList(new FirstKeyOnlyFilter());
    for (Column column : wanted) {
      first.addFilter(
          new QualifierFilter(
              CompareOperator.NOT_EQUAL, new BinaryPrefixComparator(column.qualifier())));
    }
    first.addFilter(new KeyOnlyFilter());
    return first;
  }

  /** Passes the columns' cells, and in every family whatever else starts like them. */
  private static Filter startLike(List<Column> columns) {
    TreeSet<byte[]> sorted = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    columns.forEach(column -> sorted.add(column.qualifier()));
    // Given "a" and "ab", HBase's filter would skip "ac".
    List<byte[]> shortest = new ArrayList<>();
    for (byte[] prefix : sorted) {
      if (shortest.isEmpty() || !Bytes.startsWith(prefix, shortest.get(shortest.size() - 1))) {
        shortest.add(prefix);
      }
    }
    return new MultipleColumnPrefixFilter(shortest.toArray(new byte[0][]));
  }

  /** Whether every row that passes the condition has a cell in one of these columns. */
  private static boolean needsCell(Condition condition, List<Column> columns) {
    switch (condition.kind()) {
      case TEST:
        return columns.stream().anyMatch(column -> column.index() == condition.column());
      case ALL:
        return condition.parts().stream().anyMatch(part -> needsCell(part, columns));
      default:
        return !columns.isEmpty()
            && condition.parts().stream().allMatch(part -> needsCell(part, columns));
    }
  }

  private static List<Column> stored(List<Column> columns) {
    return columns.stream()
        .filter(column -> column.role() == Role.CELL || column.role() == Role.MAP)
        .collect(Collectors.toList());
  }
}
