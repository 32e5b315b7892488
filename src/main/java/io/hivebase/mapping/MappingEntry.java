package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.Column.Role;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One entry of {@code hbase.columns.mapping} or of ImportTsv's column list. */
final class MappingEntry {
  private static final byte[] NONE = {};

  final String text;
  final Role role;
  final String family;

  /** The qualifier or prefix as typed. */
  final String spelling;

  final byte[] qualifier;

  /** What follows the {@code #}, or "". */
  final String storage;

  private MappingEntry(
      String text, Role role, String family, String spelling, byte[] qualifier, String storage) {
    this.text = text;
    this.role = role;
    this.family = family;
    this.spelling = spelling;
    this.qualifier = qualifier;
    this.storage = storage;
  }

  /**
   * Parses an entry of a Hive table.
   *
   * @param prefixes whether a final {@code .*} makes a prefix
   * @param escapes whether {@code \xNN} is a byte, which it is not for Hive's handler
   */
  static MappingEntry parse(String text, boolean prefixes, boolean escapes) {
    int hash = text.indexOf('#');
    String place = hash < 0 ? text : text.substring(0, hash);
    String storage = hash < 0 ? "" : text.substring(hash + 1);
    if (place.equals(":key") || place.equals(":timestamp")) {
      Role role = place.equals(":key") ? Role.KEY : Role.TIMESTAMP;
      return new MappingEntry(text, role, "", "", NONE, storage);
    }
    int colon = place.indexOf(':');
    if (colon <= 0) {
      throw refusal(text, "it is not :key, :timestamp, family:qualifier or family:");
    }
    String spelling = place.substring(colon + 1);
    if (spelling.contains(":")) {
      throw refusal(text, "a comma is missing, or a colon in the qualifier is not written \\x3A");
    }
    boolean prefix = prefixes && spelling.endsWith(".*");
    Role role = prefix || spelling.isEmpty() ? Role.MAP : Role.CELL;
    spelling = prefix ? spelling.substring(0, spelling.length() - 2) : spelling;
    byte[] bytes = spelling.getBytes(StandardCharsets.UTF_8);
    return new MappingEntry(
        text,
        role,
        place.substring(0, colon),
        spelling,
        escapes ? unescape(bytes) : bytes,
        storage);
  }

  /** Parses an entry as ImportTsv does: a family alone means its empty qualifier. */
  static MappingEntry parseImportTsv(String text) {
    if (text.equals("HBASE_ROW_KEY") || text.equals("HBASE_TS_KEY")) {
      Role role = text.equals("HBASE_ROW_KEY") ? Role.KEY : Role.TIMESTAMP;
      return new MappingEntry(text, role, "", "", NONE, "");
    }
    int colon = text.indexOf(':');
    if (text.isEmpty()
        || colon == 0
        || (colon < 0 && text.regionMatches(true, 0, "HBASE_", 0, 6))) {
      throw refusal(text, "it is not HBASE_ROW_KEY, HBASE_TS_KEY or family:qualifier");
    }
    String family = colon < 0 ? text : text.substring(0, colon);
    String qualifier = colon < 0 ? "" : text.substring(colon + 1);
    byte[] bytes = qualifier.getBytes(StandardCharsets.UTF_8);
    return new MappingEntry(text, Role.CELL, family, qualifier, bytes, "");
  }

  static HivebaseException refusal(String entry, String why) {
    return new HivebaseException("Mapping entry \"" + entry + "\": " + why + ".");
  }

  /** Turns each {@code \xNN} into its byte, and leaves all else as it is. */
  static byte[] unescape(byte[] bytes) {
    ByteSink out = new ByteSink(bytes.length);
    for (int i = 0; i < bytes.length; i++) {
      int code = CellText.hexEscapeAt(bytes, i, bytes.length);
      out.write(code < 0 ? bytes[i] : code);
      i += code < 0 ? 0 : 3;
    }
    return out.toByteArray();
  }

  /** Equal for entries that name the same cells. */
  Object place() {
    return Arrays.asList(role, family, ByteBuffer.wrap(qualifier));
  }
}
