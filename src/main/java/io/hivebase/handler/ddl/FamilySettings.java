package io.hivebase.handler.ddl;

import io.hivebase.HivebaseException;
import io.hivebase.load.NewTables;
import io.hivebase.settings.Setting;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;

/**
 * The table properties that set up families. With a family's name after a dot, one sets only it.
 */
final class FamilySettings {

  private final Map<String, String> properties;

  FamilySettings(Map<String, String> properties) {
    this.properties = properties;
  }

  ColumnFamilyDescriptor newFamily(String name) {
    return apply(NewTables.family(name));
  }

  /** The family with these settings over its own. */
  ColumnFamilyDescriptor apply(ColumnFamilyDescriptor family) {
    ColumnFamilyDescriptorBuilder builder = ColumnFamilyDescriptorBuilder.newBuilder(family);
    findValue(Setting.COMPRESSION, family)
        .map(FamilySettings::toCodec)
        .ifPresent(builder::setCompressionType);
    findValue(Setting.BLOCK_ENCODING, family)
        .map(DataBlockEncoding::valueOf)
        .ifPresent(builder::setDataBlockEncoding);
    findValue(Setting.VERSIONS, family).map(Integer::parseInt).ifPresent(builder::setMaxVersions);
    findValue(Setting.TTL, family).map(Integer::parseInt).ifPresent(builder::setTimeToLive);
    return builder.build();
  }

  /** These four settings of a family, as a message shows them. */
  static String describe(ColumnFamilyDescriptor family) {
    return "compression "
        + family.getCompressionType()
        + ", block encoding "
        + family.getDataBlockEncoding()
        + ", versions "
        + family.getMaxVersions()
        + ", TTL "
        + family.getTimeToLive();
  }

  /** The validated value in upper case, if one is given. */
  private Optional<String> findValue(Setting setting, ColumnFamilyDescriptor family) {
    String forAll = properties.get(setting.getKey());
    return Optional.ofNullable(
            properties.getOrDefault(setting.getKey() + "." + family.getNameAsString(), forAll))
        .map(text -> setting.parse(text).toUpperCase(Locale.ROOT));
  }

  private static Compression.Algorithm toCodec(String name) {
    try {
      return Compression.Algorithm.valueOf(name);
    } catch (IllegalArgumentException e) {
      throw new HivebaseException(
          "This HBase client has no codec "
              + name
              + ". Set "
              + Setting.COMPRESSION.getKey()
              + " to one of "
              + Arrays.toString(Compression.Algorithm.values())
              + ".",
          e);
    }
  }
}
