package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.util.Bytes;

/** The part of a query's keys that lies in one region. */
final class RegionKeys {
  private final HRegionLocation location;
  private final ByteRanges keys;

  private RegionKeys(HRegionLocation location, ByteRanges keys) {
    this.location = location;
    this.keys = keys;
  }

  /** In key order, without the regions that hold none of the keys. */
  static List<RegionKeys> of(Connection connection, TableName table, ByteRanges keys)
      throws IOException {
    TreeMap<byte[], HRegionLocation> byStart = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    try (RegionLocator locator = connection.getRegionLocator(table)) {
      for (HRegionLocation location : locator.getAllRegionLocations()) {
        if (location != null) {
          byStart.putIfAbsent(location.getRegion().getStartKey(), location);
        }
      }
    }
    if (!byStart.containsKey(new byte[0])) {
      throw new IOException("HBase lists no first region of the table " + table);
    }
    List<RegionKeys> regions = new ArrayList<>();
    for (Map.Entry<byte[], HRegionLocation> region : byStart.entrySet()) {
      // Up to the next start key, so that a split or merge under way leaves no gap and no overlap.
      ByteRange window = new ByteRange(region.getKey(), byStart.higherKey(region.getKey()));
      ByteRanges inside = keys.within(window);
      if (!inside.isEmpty()) {
        regions.add(new RegionKeys(region.getValue(), inside));
      }
    }
    return regions;
  }

  HRegionLocation location() {
    return location;
  }

  ByteRanges keys() {
    return keys;
  }
}
