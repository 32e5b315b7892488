package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.Printable;
import io.hivebase.mapping.TableMapping;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Finds the column of a cell's family and qualifier, and remembers the names that recur. */
final class CellNames {
  private static final int SIZE = 1024;
  private static final int LONGEST_REMEMBERED = 256;

  private final TableMapping mapping;
  private final Name[] recent = new Name[SIZE];
  private byte[] qualifier = new byte[0];

  CellNames(TableMapping mapping) {
    this.mapping = mapping;
  }

  /** The family lies from start to familyEnd, and the escaped qualifier ends the name. */
  Column find(byte[] bytes, int start, int familyEnd, int qualifierStart, int end)
      throws BadRecord {
    int hash = 0;
    for (int at = start; at < end; at++) {
      hash = 31 * hash + bytes[at];
    }
    int slot = hash & (SIZE - 1);
    @Nullable Name name = recent[slot];
    if (name == null || !name.is(bytes, start, familyEnd, end)) {
      ByteSink plain = new ByteSink(end - qualifierStart);
      Escapes.unescape(bytes, qualifierStart, end, plain);
      Column column =
          mapping.owner(bytes, start, familyEnd - start, plain.array(), 0, plain.length());
      if (column == null) {
        throw unmapped(new String(bytes, start, familyEnd - start, UTF_8), plain);
      }
      name =
          new Name(
              Bytes.copy(bytes, start, end - start),
              familyEnd - start,
              column,
              plain.toByteArray());
      if (end - start <= LONGEST_REMEMBERED) {
        recent[slot] = name;
      }
    }
    qualifier = name.qualifier;
    return name.column;
  }

  /** The unescaped qualifier of the name last found. */
  byte[] qualifier() {
    return qualifier;
  }

  private BadRecord unmapped(String family, ByteSink plain) {
    ByteSink name = new ByteSink();
    name.writeUtf8(family + ":");
    name.write(plain.toByteArray());
    return BadRecord.of(
        Printable.quote(name.toByteArray())
            + " is in none of the columns "
            + mapping.columns().stream()
                .filter(
                    column -> column.role() == Column.Role.CELL || column.role() == Column.Role.MAP)
                .limit(20)
                .map(Column::entry)
                .collect(Collectors.joining(", ")));
  }

  private static final class Name {
    final byte[] text;
    final int familyLength;
    final Column column;
    final byte[] qualifier;

    Name(byte[] text, int familyLength, Column column, byte[] qualifier) {
      this.text = text;
      this.familyLength = familyLength;
      this.column = column;
      this.qualifier = qualifier;
    }

    boolean is(byte[] bytes, int start, int familyEnd, int end) {
      if (end - start != text.length || familyEnd - start != familyLength) {
        return false;
      }
      for (int i = 0; i < text.length; i++) {
        if (bytes[start + i] != text[i]) {
          return false;
        }
      }
      return true;
    }
  }
}
