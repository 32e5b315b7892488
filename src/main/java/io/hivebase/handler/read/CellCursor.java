package io.hivebase.handler.read;

import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one cell. A KeyValue works out each offset from its bytes on every call, which costs
 * more than decoding the value does, so its layout is read here once.
 */
final class CellCursor {
  private byte[] bytes = new byte[0];
  private int row;
  private int family;
  private int qualifier;
  private int qualifierLength;
  private int value;
  private int valueLength;

  /** Returns the cell as a KeyValue, which moving to again needs no copy. */
  KeyValue moveTo(Cell cell) {
    // Cells of encoded blocks keep their keys and values apart.
    KeyValue whole = cell instanceof KeyValue ? (KeyValue) cell : new KeyValue(cell);
    byte[] array = whole.getBuffer();
    int start = whole.getOffset();
    int key = start + KeyValue.ROW_OFFSET;
    int rowLength = (array[key] & 0xFF) << 8 | (array[key + 1] & 0xFF);
    bytes = array;
    row = key + KeyValue.ROW_LENGTH_SIZE;
    family = row + rowLength + KeyValue.FAMILY_LENGTH_SIZE;
    qualifier = family + array[family - 1];
    value = key + intAt(array, start);
    qualifierLength = value - KeyValue.TIMESTAMP_TYPE_SIZE - qualifier;
    valueLength = intAt(array, start + Integer.BYTES);
    return whole;
  }

  boolean isPut() {
    return bytes[value - 1] == KeyValue.Type.Put.getCode();
  }

  boolean sameRow(CellCursor other) {
    int length = family - KeyValue.FAMILY_LENGTH_SIZE - row;
    return family - row == other.family - other.row
        && Bytes.compareTo(bytes, row, length, other.bytes, other.row, length) == 0;
  }

  boolean sameQualifier(CellCursor other) {
    return Bytes.equals(
        bytes, qualifier, qualifierLength, other.bytes, other.qualifier, other.qualifierLength);
  }

  /** Below zero if the cell comes before that column in a row, and zero if it is that column. */
  int compareTo(byte[] familyName, byte[] qualifierName) {
    int order = compare(family, qualifier - family, familyName);
    return order != 0 ? order : compare(qualifier, qualifierLength, qualifierName);
  }

  boolean isOf(Column column) {
    return column.covers(bytes, qualifier, qualifierLength)
        && column.inFamily(bytes, family, qualifier - family);
  }

  @Nullable Column owner(TableMapping mapping) {
    return mapping.owner(bytes, family, qualifier - family, bytes, qualifier, qualifierLength);
  }

  byte[] bytes() {
    return bytes;
  }

  int qualifierOffset() {
    return qualifier;
  }

  int qualifierLength() {
    return qualifierLength;
  }

  int valueOffset() {
    return value;
  }

  int valueLength() {
    return valueLength;
  }

  private int compare(int offset, int length, byte[] name) {
    for (int i = 0; i < length && i < name.length; i++) {
      if (bytes[offset + i] != name[i]) {
        return (bytes[offset + i] & 0xFF) - (name[i] & 0xFF);
      }
    }
    return length - name.length;
  }

  private static int intAt(byte[] array, int at) {
    return array[at] << 24
        | (array[at + 1] & 0xFF) << 16
        | (array[at + 2] & 0xFF) << 8
        | (array[at + 3] & 0xFF);
  }
}
