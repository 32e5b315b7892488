package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import io.hivebase.settings.Setting;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One Hive column and its place in HBase. The arrays that it gives must not be changed. */
public final class Column {
  /** What a column is mapped to. */
  public enum Role {
    KEY,
    TIMESTAMP,
    /** One qualifier. */
    CELL,
    /** Every qualifier of a family, or those with a prefix. */
    MAP
  }

  private final int index;
  private final String name;
  private final ColumnType type;
  private final MappingEntry entry;
  private final byte[] family;
  private final Storage storage;

  /** How a column's values are stored. */
  static final class Storage {
    final Codec codec;
    final @Nullable Codec mapKeyCodec;
    final byte @Nullable [] nullCell;
    final boolean hidesPrefix;
    final boolean custom;

    Storage(
        Codec codec,
        @Nullable Codec mapKeyCodec,
        byte @Nullable [] nullCell,
        boolean hidesPrefix,
        boolean custom) {
      this.codec = codec;
      this.mapKeyCodec = mapKeyCodec;
      this.nullCell = nullCell;
      this.hidesPrefix = hidesPrefix;
      this.custom = custom;
    }
  }

  Column(int index, String name, ColumnType type, MappingEntry entry, Storage storage) {
    this.index = index;
    this.name = name;
    this.type = type;
    this.entry = entry;
    this.storage = storage;
    family = entry.family.getBytes(StandardCharsets.UTF_8);
  }

  public int index() {
    return index;
  }

  public String name() {
    return name;
  }

  public ColumnType type() {
    return type;
  }

  /** The column's part of {@code hbase.columns.mapping}. */
  public String entry() {
    return entry.text;
  }

  MappingEntry parsedEntry() {
    return entry;
  }

  public Role role() {
    return entry.role;
  }

  /** Empty for the key and the timestamp. */
  public String familyName() {
    return entry.family;
  }

  public byte[] family() {
    return family;
  }

  /** The qualifier or, for a map, the prefix, which is empty for a whole family. */
  public byte[] qualifier() {
    return entry.qualifier;
  }

  /** Whether the qualifier, in this column's family, belongs to this column. */
  public boolean covers(byte[] bytes, int offset, int length) {
    int own = entry.qualifier.length;
    return (role() == Role.MAP ? length >= own : role() == Role.CELL && length == own)
        && startsWith(bytes, offset, entry.qualifier);
  }

  public boolean inFamily(byte[] bytes, int offset, int length) {
    return length == family.length && startsWith(bytes, offset, family);
  }

  private static boolean startsWith(byte[] bytes, int offset, byte[] prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (bytes[offset + i] != prefix[i]) {
        return false;
      }
    }
    return true;
  }

  /** The leading bytes of a map's qualifiers that are no part of its keys. */
  public int hiddenPrefixLength() {
    return storage.hidesPrefix ? entry.qualifier.length : 0;
  }

  /** The codec of the column or, for a family or prefix map, of its values. */
  public Codec codec() {
    return storage.codec;
  }

  /** The codec of a family or prefix map's keys. */
  public Codec mapKeyCodec() {
    return Objects.requireNonNull(storage.mapKeyCodec, name);
  }

  /** Whether reading takes Hive's own classes: a key factory, Avro, a union or time formats. */
  public boolean custom() {
    return storage.custom;
  }

  /** A cell that this handler and Hive's both read as NULL, if the column can have one. */
  public byte @Nullable [] nullCell() {
    return storage.nullCell;
  }

  /** The error for a cell of this column that could not be read. */
  public HivebaseException unreadable(byte[] row, int offset, int length, BadValueException cause) {
    return new HivebaseException(
        "Row "
            + Printable.quote(row, offset, length)
            + ", "
            + this
            + ", mapped "
            + entry.text
            + ": "
            + cause.getMessage()
            + ". "
            + (cause.remedy().isEmpty() ? "" : cause.remedy() + " ")
            + "To read such cells as NULL, set the table property '"
            + Setting.UNREADABLE.getKey()
            + "'='null'.");
  }

  @Override
  public String toString() {
    return describe(name, type);
  }

  static String describe(String name, ColumnType type) {
    String spelled = type.toString();
    return "column "
        + name
        + " ("
        + (type.isPrimitive() ? spelled.toUpperCase(Locale.ROOT) : spelled)
        + ")";
  }
}
