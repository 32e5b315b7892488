package io.hivebase.inspect;

import io.hivebase.HivebaseException;
import io.hivebase.load.Workers;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Pair;
import org.jspecify.annotations.Nullable;

/** Reads a small table whole, and a large one in short stretches spread over its regions. */
public final class Sampler {
  private static final int MAX_REGIONS = 100;
  private static final int STRETCHES = 64;
  private static final int LANES = 3;
  private static final long MAX_BYTES = 128 << 20;

  /** Roughly what a cell takes in a sample besides its bytes. */
  private static final int CELL_OVERHEAD = 100;

  private final Table table;
  private final Sample sample;
  private long bytesLeft;

  private Sampler(Table table, TableDescriptor descriptor, long bytes) {
    bytesLeft = bytes;
    this.table = table;
    sample = new Sample(descriptor);
  }

  /** About {@code rows} rows, or fewer if they are large. Empty if there is no such table. */
  public static Optional<Sample> sample(Connection hbase, TableName name, int rows)
      throws IOException {
    try (Admin admin = hbase.getAdmin();
        Table table = hbase.getTable(name);
        RegionLocator locator = hbase.getRegionLocator(name)) {
      if (!admin.tableExists(name)) {
        return Optional.empty();
      }
      if (admin.isTableDisabled(name)) {
        throw new HivebaseException("The HBase table " + name + " is disabled. Enable it first.");
      }
      TableDescriptor descriptor = table.getDescriptor();
      Sampler sampler = new Sampler(table, descriptor, MAX_BYTES);
      if (!sampler.hasMoreRowsThan(rows) && sampler.read(new Scan(), MAX_BYTES)) {
        sampler.sample.complete = true;
        return Optional.of(sampler.sample);
      }
      return Optional.of(sampler.spread(hbase, locator.getStartEndKeys(), rows));
    }
  }

  private boolean hasMoreRowsThan(int rows) throws IOException {
    Scan keys = new Scan().setFilter(new FilterList(new FirstKeyOnlyFilter(), new KeyOnlyFilter()));
    try (ResultScanner scanner = table.getScanner(keys.setLimit(rows + 1).setCacheBlocks(false))) {
      int count = 0;
      while (scanner.next() != null) {
        count++;
      }
      return count > rows;
    }
  }

  private Sample spread(Connection hbase, Pair<byte[][], byte[][]> regions, int rows)
      throws IOException {
    Sample all = new Sample(sample.table);
    int total = regions.getFirst().length;
    int chosen = Math.min(total, MAX_REGIONS);
    List<Scan> stretches = new ArrayList<>();
    for (int i = 0; i < chosen; i++) {
      int region = chosen == 1 ? 0 : (int) ((long) i * (total - 1) / (chosen - 1));
      List<Scan> own =
          stretches(regions.getFirst()[region], regions.getSecond()[region], STRETCHES / chosen);
      all.regions += own.isEmpty() ? 0 : 1;
      stretches.addAll(own);
    }
    Sample[] lanes = new Sample[Math.min(LANES, stretches.size())];
    new Workers(lanes.length)
        .run(
            lanes.length,
            (lane, worker) -> {
              try (Table own = hbase.getTable(table.getName())) {
                Sampler sampler = new Sampler(own, all.table, MAX_BYTES / lanes.length);
                sampler.readEvery(lanes.length, lane, stretches, (rows + lane) / lanes.length);
                lanes[lane] = sampler.sample;
              }
            });
    Arrays.stream(lanes).forEach(all::addAll);
    return all;
  }

  /** What an empty stretch leaves unused goes to those after it. */
  private void readEvery(int step, int first, List<Scan> stretches, int rows) throws IOException {
    for (int i = first; i < stretches.size(); i += step) {
      int left = (stretches.size() - i + step - 1) / step;
      int limit = Math.max(1, (rows - sample.keys.size()) / left);
      read(stretches.get(i).setLimit(limit), bytesLeft / left);
    }
  }

  /** Cuts a region evenly between its first and last key. The last stretch reads backwards. */
  private List<Scan> stretches(byte[] start, byte[] end, int count) throws IOException {
    List<Scan> stretches = new ArrayList<>();
    byte[] first = firstKey(new Scan().withStartRow(start).withStopRow(end));
    if (first == null) {
      return stretches;
    }
    Scan backwards = new Scan().setReversed(true).withStartRow(end, end.length == 0);
    byte[] last = firstKey(backwards.withStopRow(first, true));
    byte[] from = first;
    if (last != null) {
      for (byte[] cut : cuts(first, last, Math.max(1, count - 1))) {
        if (Bytes.compareTo(from, cut) < 0 && Bytes.compareTo(cut, last) <= 0) {
          stretches.add(new Scan().withStartRow(from).withStopRow(cut));
          from = cut;
        }
      }
      stretches.add(new Scan().setReversed(true).withStartRow(last).withStopRow(from, true));
    }
    return stretches;
  }

  /** Points between two keys, taken as numbers of equal length. */
  private static List<byte[]> cuts(byte[] first, byte[] last, int count) {
    int length = Math.max(first.length, last.length);
    BigInteger low = new BigInteger(1, Arrays.copyOf(first, length));
    BigInteger span = new BigInteger(1, Arrays.copyOf(last, length)).subtract(low);
    List<byte[]> cuts = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      BigInteger step = span.multiply(BigInteger.valueOf(i)).divide(BigInteger.valueOf(count + 1L));
      // The set bit keeps leading zeros, and its byte is cut off again.
      cuts.add(Bytes.tail(low.add(step).setBit(8 * length).toByteArray(), length));
    }
    return cuts;
  }

  private byte @Nullable [] firstKey(Scan scan) throws IOException {
    scan.setFilter(new KeyOnlyFilter()).setMaxResultsPerColumnFamily(1).setOneRowLimit();
    try (ResultScanner rows = table.getScanner(scan.setCacheBlocks(false))) {
      Result row = rows.next();
      return row == null ? null : row.getRow();
    }
  }

  /** Whether the scan came to its end within its share of the memory. */
  private boolean read(Scan scan, long share) throws IOException {
    long floor = bytesLeft - share;
    scan.setCacheBlocks(false).setAllowPartialResults(true).setMaxResultSize(2 << 20);
    try (ResultScanner rows = table.getScanner(scan)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        for (Cell cell : row.rawCells()) {
          sample.add(cell);
          bytesLeft -= CELL_OVERHEAD + cell.getQualifierLength() + cell.getValueLength();
        }
        if (bytesLeft < floor) {
          return false;
        }
      }
    }
    return true;
  }
}
