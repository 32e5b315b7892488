package io.hivebase.load.input;

import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.CellText;
import io.hivebase.mapping.Printable;

/** The backslash escapes of the format cells. */
final class Escapes {
  private Escapes() {}

  static void unescape(byte[] bytes, int start, int end, ByteSink out) throws BadRecord {
    if (!CellText.unescape(bytes, start, end, out)) {
      throw BadRecord.of(
          Printable.quote(bytes, start, end - start) + " " + CellText.STRAY_BACKSLASH);
    }
  }
}
