package io.hivebase.settings;

import static io.hivebase.settings.ValueType.BOOLEAN;
import static io.hivebase.settings.ValueType.SIZE;
import static io.hivebase.settings.ValueType.TEXT;
import static io.hivebase.settings.ValueType.createChoice;
import static io.hivebase.settings.ValueType.createCount;

import io.hivebase.HivebaseException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every setting. docs/settings.md is generated from these. A null default is computed where the
 * setting is used, and the description states it.
 */
@SuppressWarnings("ImmutableEnumChecker") // A ValueType has no mutable state.
public enum Setting {
  READ(
      "hivebase.read",
      Scope.TABLE,
      createChoice("auto", "files", "servers"),
      "auto",
      "`servers` never reads a live table's files. `files` reads them for short scans too."),
  UNREADABLE(
      "hivebase.unreadable",
      Scope.TABLE,
      createChoice("error", "null"),
      "error",
      "`null` reads unreadable cells as NULL, and omits map entries with an unreadable qualifier."),
  CONNECT_TIMEOUT(
      "hivebase.connect.timeout",
      Scope.TABLE,
      createCount("seconds"),
      "12",
      "The wait for ZooKeeper and HBase. Hive tries a failed Tez query twice."),
  ON_DUPLICATE(
      "hivebase.on.duplicate",
      Scope.TABLE,
      createChoice("fail", "first", "last"),
      "fail",
      "What INSERT does with different rows of one key. Only an `ORDER BY` gives them a defined order."),
  WRITE(
      "hivebase.write",
      Scope.TABLE,
      createChoice("auto", "hfiles", "puts"),
      "auto",
      "How INSERT commits."),
  SNAPSHOT(
      "hivebase.snapshot",
      Scope.TABLE,
      BOOLEAN,
      "true",
      "`false` skips the snapshot of INSERT OVERWRITE, which then needs no ADMIN and cannot be undone."),
  CREATE(
      "hivebase.create",
      Scope.TABLE,
      BOOLEAN,
      "false",
      "Lets an external table create its missing namespace, HBase table and families."),
  COMPRESSION(
      "hivebase.compression",
      Scope.FAMILY,
      createChoice("none", "gz", "snappy", "lz4", "zstd", "lzo", "bzip2", "lzma", "brotli"),
      "none",
      "The codec of a new family."),
  BLOCK_ENCODING(
      "hivebase.block.encoding",
      Scope.FAMILY,
      createChoice("none", "prefix", "diff", "fast_diff", "row_index_v1"),
      "none",
      "The block encoding of a new family."),
  VERSIONS(
      "hivebase.versions",
      Scope.FAMILY,
      createCount("versions"),
      "1",
      "The versions of a cell that a new family keeps."),
  TTL(
      "hivebase.ttl",
      Scope.FAMILY,
      createCount("seconds"),
      null,
      "The lifetime of a new family's cells. By default they never expire."),
  FAMILY(
      "hivebase.family",
      Scope.PROPERTY,
      TEXT,
      "d",
      "The family of columns that are mapped by name."),
  SPLITS(
      "hivebase.splits",
      Scope.PROPERTY,
      TEXT,
      null,
      "The start keys of a new table's further regions, between commas: values of the key, or of a struct key's first field. For text and `BINARY`, the stored bytes, with `\\xNN` for any byte. At most 10,000."),
  INSERT_MEMORY(
      "hivebase.insert.memory",
      Scope.SESSION,
      SIZE,
      null,
      "The memory in which HiveServer2 sorts an INSERT: by default a third of its heap, and at most three fifths."),
  STAGING_DIRECTORY(
      "hivebase.staging.dir",
      Scope.SESSION,
      TEXT,
      null,
      "Where writes are staged: by default `hivebase-staging` in the user's HDFS home. Use HBase's own file system, or region servers copy each file."),
  RANGE_BYTES(
      "hivebase.load.range.bytes",
      Scope.SESSION,
      SIZE,
      null,
      "The input of one key range, which is one reducer: by default 128m, or an eighth of a region if that is less. A load has at most 2,000 ranges."),
  TASK_BYTES(
      "hivebase.load.task.bytes",
      Scope.SESSION,
      SIZE,
      null,
      "The input of one map task: by default 256m on YARN.");

  private final String key;
  private final Scope scope;
  private final ValueType type;
  private final @Nullable String defaultValue;
  private final String description;

  Setting(
      String key, Scope scope, ValueType type, @Nullable String defaultValue, String description) {
    this.key = key;
    this.scope = scope;
    this.type = type;
    this.defaultValue = defaultValue;
    this.description = description;
  }

  public String getKey() {
    return key;
  }

  public @Nullable String getDefault() {
    return defaultValue;
  }

  public Scope getScope() {
    return scope;
  }

  /**
   * The validated value among {@code properties}, or the default. Only for a setting that has one.
   */
  public String getValue(Map<String, String> properties) {
    return parse(properties.get(key));
  }

  /** The validated value of {@code text}, or for null the default. */
  public String parse(@Nullable String text) {
    return text == null ? Objects.requireNonNull(defaultValue, key) : validate(key, text);
  }

  /** Returns {@code text} trimmed, or fails with an error that names {@code name}. */
  String validate(String name, String text) {
    if (!type.accepts(text.trim())) {
      throw new HivebaseException(name + " is \"" + text + "\", but must be " + type + ".");
    }
    return text.trim();
  }

  /** The constant that the value among {@code properties} names, in any letter case. */
  public <T extends Enum<T>> T getConstant(Map<String, String> properties, Class<T> constants) {
    return Enum.valueOf(constants, getValue(properties).toUpperCase(Locale.ROOT));
  }

  public boolean isEnabled(Map<String, String> properties) {
    return Boolean.parseBoolean(getValue(properties));
  }

  /** This setting's row of the reference table. */
  String formatReferenceRow() {
    return String.format(
        "| `%s` | %s | %s | %s | %s |",
        key,
        scope.name().toLowerCase(Locale.ROOT),
        type,
        defaultValue == null ? "" : "`" + defaultValue + "`",
        description);
  }
}
