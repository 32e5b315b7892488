package io.hivebase.hbase;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.CompoundConfiguration;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The configuration with which a region server reads and writes a family's files, such as its ZSTD
 * dictionary. HBase's own {@code StoreUtils.createStoreConfiguration} is missing from 2.4.
 */
public final class FamilyConfiguration {
  private FamilyConfiguration() {}

  /** Returns {@code site} overridden by the table's settings, and those by the family's. */
  public static Configuration create(Configuration site, TableDescriptor table, byte[] family) {
    return create(site, getOverrides(table, table.getColumnFamily(family)));
  }

  /** Returns a read-only view of {@code site} with the result of {@link #getOverrides} applied. */
  public static Configuration create(Configuration site, Map<String, String> overrides) {
    return new CompoundConfiguration().add(site).addStringMap(overrides);
  }

  /** Returns the settings in the two descriptors, for a task that has neither. */
  public static Map<String, String> getOverrides(
      TableDescriptor table, ColumnFamilyDescriptor family) {
    Map<String, String> overrides = new TreeMap<>();
    putDecoded(table.getValues(), overrides);
    overrides.putAll(family.getConfiguration());
    putDecoded(family.getValues(), overrides);
    return overrides;
  }

  private static void putDecoded(Map<Bytes, Bytes> values, Map<String, String> target) {
    values.forEach((key, value) ->
        target.put(Bytes.toString(key.copyBytes()), Bytes.toString(value.copyBytes())));
  }
}
