package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fields of one record, as ranges of an array of UTF-8. Reused for every record. */
final class Fields {
  private byte[] bytes = new byte[0];
  private int[] bounds = new int[64];
  private boolean[] quoted = new boolean[32];
  private int count;

  void clear() {
    count = 0;
  }

  void add(int start, int end, boolean inQuotes) {
    if (count == quoted.length) {
      bounds = Arrays.copyOf(bounds, 4 * count);
      quoted = Arrays.copyOf(quoted, 2 * count);
    }
    bounds[2 * count] = start;
    bounds[2 * count + 1] = end;
    quoted[count++] = inQuotes;
  }

  void lieIn(byte[] array) {
    bytes = array;
  }

  byte[] bytes() {
    return bytes;
  }

  int count() {
    return count;
  }

  int start(int field) {
    return bounds[2 * field];
  }

  int length(int field) {
    return bounds[2 * field + 1] - bounds[2 * field];
  }

  boolean isQuoted(int field) {
    return quoted[field];
  }

  boolean is(int field, byte[] value) {
    if (length(field) != value.length) {
      return false;
    }
    for (int i = 0, at = start(field); i < value.length; i++) {
      if (bytes[at + i] != value[i]) {
        return false;
      }
    }
    return true;
  }

  boolean isBlank(int field) {
    for (int at = start(field), end = at + length(field); at < end; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  /** The number of fields without the blank ones at the end. */
  int usedCount() {
    int used = count;
    while (used > 0 && isBlank(used - 1)) {
      used--;
    }
    return used;
  }

  String text(int field) {
    return new String(bytes, start(field), length(field), UTF_8);
  }

  List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (int field = 0, used = usedCount(); field < used; field++) {
      texts.add(text(field));
    }
    return texts;
  }
}
