package io.hivebase.mapping;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The two encodings of a row key that holds BINARY as text. Hive 3 pads the base64 and Hive 4 does
 * not, so one key value can be stored under either row key.
 */
public final class Base64Keys {
  /** Added to a write's table properties on Hive 4, and never stored in the metastore. */
  public static final String UNPADDED = "hivebase.statement.key.unpadded";

  private final Codec padded;
  private final Codec unpadded;

  public Base64Keys(TableMapping mapping) {
    padded = withPadding(mapping, true).key().codec();
    unpadded = withPadding(mapping, false).key().codec();
  }

  /** Whether the key, or a field of it, is BINARY stored as base64. */
  public static boolean appliesTo(TableMapping mapping) {
    Codec key = mapping.key().codec();
    List<Codec> fields =
        key instanceof StructCodec ? ((StructCodec) key).fields() : Collections.singletonList(key);
    return !mapping.key().custom()
        && fields.stream().anyMatch(field -> field instanceof BinaryCodec && !field.binary());
  }

  /** The mapping that writes new keys with or without padding. */
  public static TableMapping withPadding(TableMapping mapping, boolean padding) {
    Map<String, String> properties = new HashMap<>(mapping.properties());
    properties.compute(UNPADDED, (name, value) -> padding ? null : "true");
    return TableMapping.of(properties);
  }

  /** The row key's other encoding, or null if its base64 needs no padding. */
  public byte @Nullable [] findAlternate(byte[] rowKey) {
    byte[] other = reencode(padded, rowKey);
    if (Arrays.equals(other, rowKey)) {
      other = reencode(unpadded, rowKey);
    }
    return Arrays.equals(other, rowKey) ? null : other;
  }

  private static byte[] reencode(Codec codec, byte[] rowKey) {
    ByteSink out = new ByteSink();
    if (codec instanceof StructCodec) {
      StructCodec struct = (StructCodec) codec;
      Value[] fields = new Value[struct.fields().size()];
      Arrays.setAll(fields, index -> new Value());
      struct.decodeFields(rowKey, 0, rowKey.length, fields);
      for (int index = 0; index < fields.length; index++) {
        struct.encodeField(index, fields[index], out);
      }
    } else {
      Value value = new Value();
      codec.decode(rowKey, 0, rowKey.length, value);
      codec.encode(value, out);
    }
    return Arrays.copyOf(out.array(), out.length());
  }
}
