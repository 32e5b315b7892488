package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import io.hivebase.handler.range.Condition;
import io.hivebase.handler.range.StoredBytes;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType.Kind;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.BinaryComparator;
import org.apache.hadoop.hbase.filter.ByteArrayComparable;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.RegexStringComparator;
import org.apache.hadoop.hbase.filter.SingleColumnValueFilter;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.jspecify.annotations.Nullable;

/**
 * Lets the servers drop rows by their values. Only SingleColumnValueFilter is used: it judges the
 * newest version and drops the whole row, where a filter of cells would uncover older versions.
 */
final class ValueFilters {
  /** Each range costs the server a filter or two for every cell. */
  private static final int MOST_RANGES = 4;

  private static final int MOST_INTEGERS = 32;
  private static final Set<Kind> INTEGERS =
      EnumSet.of(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT);

  private ValueFilters() {}

  static @Nullable Filter of(Table table, TableRead read) throws IOException {
    Filter filter = of(read.condition(), read.wanted());
    return filter == null || mayHoldMobs(table, read) ? null : filter;
  }

  /** In a MOB family, a filter sees where the value is kept, and not the value. */
  private static boolean mayHoldMobs(Table table, TableRead read) throws IOException {
    try {
      for (ColumnFamilyDescriptor family : table.getDescriptor().getColumnFamilies()) {
        if (family.isMobEnabled() && read.mapping().families().contains(family.getNameAsString())) {
          return true;
        }
      }
      return false;
    } catch (AccessDeniedException e) {
      return true;
    }
  }

  private static @Nullable Filter of(Condition condition, List<Column> wanted) {
    if (condition.kind() == Condition.Kind.TEST) {
      for (Column column : wanted) {
        if (column.index() == condition.column() && column.role() == Column.Role.CELL) {
          return of(column, condition.values(column.index(), Condition.WHOLE));
        }
      }
      return null;
    }
    boolean any = condition.kind() == Condition.Kind.ANY;
    List<Filter> filters = new ArrayList<>();
    for (Condition part : condition.parts()) {
      Filter filter = of(part, wanted);
      if (filter != null) {
        filters.add(filter);
      } else if (any) {
        return null;
      }
    }
    return any && filters.size() > MOST_RANGES ? null : join(any, filters);
  }

  private static @Nullable Filter of(Column column, ByteRanges values) {
    if (!column.codec().binary() && INTEGERS.contains(column.type().kind())) {
      return ofTextIntegers(column, StoredBytes.integers(values, MOST_INTEGERS));
    } else if (!column.codec().verbatim() && column.codec().width() < 0) {
      return null;
    }
    ByteRanges stored = StoredBytes.of(column.codec(), values);
    if (stored.list().size() > MOST_RANGES) {
      // One span for each sign, since the negative numbers lie at the far end.
      List<ByteRanges> halves =
          stored.cutAt(Collections.singletonList(new byte[] {Byte.MIN_VALUE}));
      stored = ByteRanges.of(halves.stream().map(ByteRanges::span).collect(Collectors.toList()));
    }
    List<Filter> options = new ArrayList<>();
    for (ByteRange range : stored.list()) {
      Filter option = of(column, range);
      if (option == null) {
        return null;
      }
      options.add(option);
    }
    return join(true, options);
  }

  private static @Nullable Filter of(Column column, ByteRange range) {
    if (range.isPoint()) {
      return test(column, CompareOperator.EQUAL, new BinaryComparator(range.start()));
    }
    List<Filter> bounds = new ArrayList<>();
    if (range.start().length > 0) {
      bounds.add(
          test(column, CompareOperator.GREATER_OR_EQUAL, new BinaryComparator(range.start())));
    }
    if (range.stop() != null) {
      bounds.add(test(column, CompareOperator.LESS, new BinaryComparator(range.stop())));
    }
    return join(false, bounds);
  }

  /** Drops only other numbers in their usual spelling, so 007 and unreadable cells reach Hive. */
  private static @Nullable Filter ofTextIntegers(Column column, List<BigInteger> numbers) {
    if (numbers.isEmpty()) {
      return null;
    }
    String sought = numbers.stream().map(BigInteger::toString).collect(Collectors.joining("|"));
    String pattern = "\\A(?:(?:" + sought + ")\\z|(?!(?:0|-?[1-9][0-9]*+)\\z))";
    return test(column, CompareOperator.EQUAL, new RegexStringComparator(pattern));
  }

  private static Filter test(Column column, CompareOperator operator, ByteArrayComparable value) {
    SingleColumnValueFilter filter =
        new SingleColumnValueFilter(column.family(), column.qualifier(), operator, value);
    filter.setFilterIfMissing(true);
    return filter;
  }

  private static @Nullable Filter join(boolean any, List<Filter> filters) {
    if (filters.size() < 2) {
      return filters.isEmpty() ? null : filters.get(0);
    }
    return new FilterList(
        any ? FilterList.Operator.MUST_PASS_ONE : FilterList.Operator.MUST_PASS_ALL, filters);
  }
}
