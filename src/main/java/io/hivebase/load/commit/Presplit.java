package io.hivebase.load.commit;

import io.hivebase.load.stage.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.FutureUtils;

/** Splits an empty table of one region between the chunks of its first load. */
public final class Presplit {
  /** HBase itself would soon split a table's only region at this size. */
  private static final long SMALLEST_REGION = 256 << 20;

  private static final int REGIONS_PER_SERVER = 4;

  /** A region's name holds its first key, and is a row key itself. */
  private static final int LONGEST_SPLIT_KEY = 16 << 10;

  private Presplit() {}

  /** Returns the number of regions. */
  public static int fit(TargetTable table, List<Chunk> chunks) throws IOException {
    long bytes = Chunk.bytes(chunks);
    long needed =
        Math.max(
                bytes / Math.max(1, table.regionBytes() / 2),
                (chunks.size() - 1) / table.filesPerRegion())
            + 1;
    long useful = Math.min(bytes / SMALLEST_REGION, (long) REGIONS_PER_SERVER * table.servers());
    int regions = (int) Math.min(chunks.size(), Math.max(needed, useful));
    List<byte[]> points = new ArrayList<>();
    for (int i = 1; i < regions; i++) {
      int chunk = (int) ((long) chunks.size() * i / regions);
      byte[] point = between(chunks.get(chunk - 1).lastRow(), chunks.get(chunk).firstRow());
      if (point.length <= LONGEST_SPLIT_KEY) {
        points.add(point);
      }
    }
    int count = points.size() + 1;
    try (Admin admin = table.connection().getAdmin()) {
      for (int made = 1; made < count; made *= 2) {
        halveEach(admin, table, points);
      }
    }
    return count;
  }

  /** The shortest key that is above one row and not above the next. */
  private static byte[] between(byte[] row, byte[] next) {
    return Bytes.head(next, Bytes.findCommonPrefix(row, next, row.length, next.length, 0, 0) + 1);
  }

  private static void halveEach(Admin admin, TargetTable table, List<byte[]> points)
      throws IOException {
    List<Future<Void>> splits = new ArrayList<>();
    for (RegionInfo region : admin.getRegions(table.name())) {
      List<byte[]> inside = new ArrayList<>(points);
      inside.removeIf(point -> !region.containsRow(point));
      if (!inside.isEmpty()) {
        byte[] middle = inside.get(inside.size() / 2);
        points.remove(middle);
        splits.add(admin.splitRegionAsync(region.getRegionName(), middle));
      }
    }
    for (Future<Void> split : splits) {
      FutureUtils.get(split);
    }
  }
}
