package io.hivebase.load.input;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Collectors;

/** Where a file's records start, and what their fields are. */
final class Layout {
  private static final String BETWEEN = "\0";

  final Dialect dialect;

  /** For each field its slot, or {@link Names#NONE} under a blank name. */
  final int[] slots;

  /** The header's line, counted from 1, or 0. */
  final long headerLine;

  /** The lines above the first record, and their length in UTF-8. */
  final long skippedLines;

  final long skippedBytes;

  /** The header's fields, or none. */
  final List<String> header;

  Layout(
      Dialect dialect,
      int[] slots,
      long headerLine,
      long skippedLines,
      long skippedBytes,
      List<String> header) {
    this.dialect = dialect;
    this.slots = slots;
    this.headerLine = headerLine;
    this.skippedLines = skippedLines;
    this.skippedBytes = skippedBytes;
    this.header = header;
  }

  String describe(Names names) {
    String text = dialect.format.name().toLowerCase(Locale.ROOT);
    text += " with " + Delimiters.show(dialect.delimiter);
    if (headerLine == 0) {
      return dialect.format == Format.CELLS ? text : text + ", no header";
    }
    text += ", header on line " + headerLine;
    if (dialect.format == Format.CELLS) {
      return text;
    }
    long left = names.slots().size() - Arrays.stream(slots).filter(s -> s != Names.NONE).count();
    return left == 0 ? text : text + ", " + left + " column(s) left as they are";
  }

  void save(Properties into, String prefix) {
    into.setProperty(prefix + "format", dialect.format.name());
    into.setProperty(prefix + "delimiter", dialect.delimiter);
    into.setProperty(prefix + "terminator", String.valueOf(dialect.terminator));
    into.setProperty(
        prefix + "slots",
        Arrays.stream(slots).mapToObj(String::valueOf).collect(Collectors.joining(",")));
    into.setProperty(prefix + "headerLine", String.valueOf(headerLine));
    into.setProperty(prefix + "skippedLines", String.valueOf(skippedLines));
    into.setProperty(prefix + "skippedBytes", String.valueOf(skippedBytes));
    into.setProperty(prefix + "header", String.join(BETWEEN, header));
  }

  static Layout restore(Properties saved, String prefix) {
    return new Layout(
        new Dialect(
            Format.valueOf(saved.getProperty(prefix + "format")),
            saved.getProperty(prefix + "delimiter", ""),
            Byte.parseByte(saved.getProperty(prefix + "terminator"))),
        Arrays.stream(saved.getProperty(prefix + "slots", "").split(","))
            .mapToInt(Integer::parseInt)
            .toArray(),
        Long.parseLong(saved.getProperty(prefix + "headerLine")),
        Long.parseLong(saved.getProperty(prefix + "skippedLines")),
        Long.parseLong(saved.getProperty(prefix + "skippedBytes")),
        Arrays.asList(saved.getProperty(prefix + "header", "").split(BETWEEN)));
  }
}
