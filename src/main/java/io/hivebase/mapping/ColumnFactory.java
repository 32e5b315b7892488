package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.Column.Role;
import io.hivebase.mapping.Column.Storage;
import io.hivebase.mapping.ColumnType.Kind;
import java.util.List;
import java.util.Map;

/** Pairs a table's columns with their entries, and settles how each is stored. */
final class ColumnFactory {
  private static final String DEFAULT_STORAGE = "hbase.table.default.storage.type";

  /** A family map's values are separated as those of a map in one cell would be. */
  private static final int MAP_VALUE_LEVEL = 3;

  private final Map<String, String> properties;
  private final TextFormat format;
  private final Codecs codecs;
  private final boolean stockHandler;
  private final boolean binaryByDefault;

  ColumnFactory(Map<String, String> properties, boolean stockHandler) {
    this.properties = properties;
    this.stockHandler = stockHandler;
    format = new TextFormat(properties);
    codecs = new Codecs(format);
    binaryByDefault = TableMapping.choice(properties, DEFAULT_STORAGE, "string", "binary");
  }

  Column[] create(List<String> names, List<ColumnType> types, List<MappingEntry> entries) {
    Column[] columns = new Column[names.size()];
    boolean marked = false;
    for (int i = 0; i < columns.length; i++) {
      columns[i] = column(i, names.get(i), types.get(i), entries.get(i), false);
      marked |= columns[i].nullCell() != null;
    }
    // Raw bytes can be anything. They give up the null sequence only if no other column can keep a
    // row of NULLs.
    for (int i = 0; i < columns.length && !marked; i++) {
      columns[i] = column(i, names.get(i), types.get(i), entries.get(i), true);
      marked = columns[i].nullCell() != null;
    }
    return columns;
  }

  private Column column(int index, String name, ColumnType type, MappingEntry entry, boolean mark) {
    try {
      return new Column(index, name, type, entry, storage(type, entry, mark));
    } catch (HivebaseException e) {
      throw new HivebaseException(
          "Mapping entry \""
              + entry.text
              + "\" for "
              + Column.describe(name, type)
              + ": "
              + e.getMessage()
              + ".",
          e);
    }
  }

  private Storage storage(ColumnType type, MappingEntry entry, boolean mark) {
    String[] options = entry.storage.isEmpty() ? new String[] {"-", "-"} : entry.storage.split(":");
    if (entry.role == Role.MAP && type.kind() != Kind.MAP) {
      throw new HivebaseException("a family or prefix needs a MAP column; or name one qualifier");
    }
    if (!entry.storage.isEmpty() && options.length != (type.kind() == Kind.MAP ? 2 : 1)) {
      throw new HivebaseException(
          type.kind() == Kind.MAP
              ? "a MAP takes the storage of its keys and of its values, such as #s:b"
              : "the storage is #b or #s");
    }
    boolean binary = isBinary(options[0]);
    boolean opaque = isOpaque(entry);
    boolean custom =
        opaque
            || type.contains(Kind.UNION)
            || (type.contains(Kind.TIMESTAMP)
                && entry.role != Role.TIMESTAMP
                && properties.containsKey("timestamp.formats"));
    if (entry.role == Role.TIMESTAMP) {
      if (type.kind() != Kind.BIGINT && type.kind() != Kind.TIMESTAMP) {
        throw new HivebaseException("the column must be BIGINT or TIMESTAMP");
      }
      return new Storage(codecs.create(type, false, 1, true), null, null, false, false);
    }
    if (entry.role == Role.MAP) {
      ColumnType values = type.children().get(1);
      boolean binaryValues = isBinary(options[1]);
      return new Storage(
          opaque
              ? new OpaqueCodec(values)
              : codecs.create(values, binaryValues, MAP_VALUE_LEVEL, !isRaw(values, binaryValues)),
          codecs.create(type.children().get(0), binary, MAP_VALUE_LEVEL, false),
          null,
          Boolean.parseBoolean(properties.get("hbase.columns.mapping.prefix.hide")),
          custom);
    }
    if (opaque) {
      byte[] nullCell = entry.role == Role.CELL ? format.nullSequence : null;
      return new Storage(new OpaqueCodec(type), null, nullCell, false, true);
    }
    if (entry.role == Role.KEY) {
      boolean packed =
          type.kind() == Kind.STRUCT && binary && !options[0].equals("-") && !stockHandler;
      Codecs keyCodecs = new Codecs(format, !properties.containsKey(Base64Keys.UNPADDED));
      Codec codec = packed ? Codecs.binaryStruct(type) : keyCodecs.create(type, binary, 1, false);
      return new Storage(codec, null, null, false, custom);
    }
    boolean nullable = mark || !isRaw(type, binary);
    // Without Hive, a file's text is stored as it is.
    boolean typed = !properties.containsKey(TableMapping.IMPORT_TSV_COLUMNS);
    Codec codec = codecs.create(type, binary, 1, nullable && typed);
    byte[] nullCell = codec.emptyIsNull() ? new byte[0] : nullable ? format.nullSequence : null;
    return new Storage(codec, null, nullCell, false, custom);
  }

  private static boolean isRaw(ColumnType type, boolean binary) {
    return binary && type.kind() == Kind.BINARY;
  }

  private boolean isBinary(String option) {
    if (option.equals("-")) {
      return binaryByDefault;
    }
    if (!"binary".startsWith(option) && !"string".startsWith(option)) {
      throw new HivebaseException(
          "the storage is #b or #s, not #" + option + "; a # in a qualifier is written \\x23");
    }
    return "binary".startsWith(option);
  }

  private boolean isOpaque(MappingEntry entry) {
    if (entry.role == Role.KEY) {
      return properties.containsKey("hbase.composite.key.class")
          || properties.containsKey("hbase.composite.key.factory");
    }
    String name = entry.spelling.endsWith("*") ? entry.spelling.replace("*", "") : entry.spelling;
    String place = name.isEmpty() ? entry.family : entry.family + "." + name;
    String serialization = properties.get(place + ".serialization.type");
    return "avro".equals(serialization) || "struct".equals(serialization);
  }
}
