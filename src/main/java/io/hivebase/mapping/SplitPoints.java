package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.ColumnType.Kind;
import io.hivebase.settings.Setting;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Set;

/** The first keys of a new table's regions, from a table property. */
public final class SplitPoints {
  private static final String PROPERTY = Setting.SPLITS.getKey();

  private static final int MAX_POINTS = 10_000;

  private SplitPoints() {}

  /**
   * Reads values of the key, or of a struct key's first field, between commas. For text and BINARY,
   * and for keys of a custom class, they are the bytes themselves, with {@code \xNN} for any byte.
   */
  public static byte[][] of(TableMapping mapping) {
    String text = mapping.properties().get(PROPERTY);
    if (text == null) {
      return new byte[0][];
    }
    Codec codec = mapping.key().codec();
    if (codec instanceof StructCodec) {
      codec = ((StructCodec) codec).fields().get(0);
    }
    boolean raw =
        mapping.key().custom() || codec.type().isText() || codec.type().kind() == Kind.BINARY;
    FieldEncoder encoder = FieldEncoder.of(codec, new Spelling(null, false));
    Set<ByteBuffer> points = new LinkedHashSet<>();
    for (String point : text.split(",", -1)) {
      byte[] bytes = point.trim().getBytes(StandardCharsets.UTF_8);
      ByteSink key = new ByteSink();
      try {
        if (raw) {
          key.write(MappingEntry.unescape(bytes));
        } else {
          encoder.encode(bytes, 0, bytes.length, key);
        }
      } catch (BadValueException e) {
        throw refusal("\"" + point.trim() + "\" is no value of " + mapping.key());
      }
      if (key.length() == 0 || !points.add(ByteBuffer.wrap(key.toByteArray()))) {
        throw refusal("the point \"" + point.trim() + "\" is empty or given twice");
      }
      if (points.size() > MAX_POINTS) {
        throw refusal("it has more than " + MAX_POINTS + " points");
      }
    }
    return points.stream().map(ByteBuffer::array).toArray(byte[][]::new);
  }

  private static HivebaseException refusal(String why) {
    return new HivebaseException("The table property " + PROPERTY + " is wrong: " + why + ".");
  }
}
