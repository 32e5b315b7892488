package io.hivebase.load.input;

import io.hivebase.HivebaseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Settles one file's layout by looking for the table's column names in its first records. */
final class HeaderFinder {
  private static final int RECORDS = 50;
  private static final Pattern CELLS_HEADER =
      Pattern.compile("[a-z_ ]+,(column|family:qualifier|family,qualifier),value");

  private final Names names;
  private final InputOptions options;
  private final InputFile file;
  private final byte[] head;
  private final byte terminator;
  private final boolean required;

  HeaderFinder(Names names, InputOptions options, InputFile file) throws IOException {
    this.names = names;
    this.options = options;
    this.file = file;
    this.head = file.head();
    this.terminator = terminatorOf(head);
    this.required = Boolean.TRUE.equals(options.header);
  }

  /** A lone CR ends lines, as on old Macs, where the first line is followed by more of them. */
  private static byte terminatorOf(byte[] head) {
    int returns = 0;
    boolean inQuotes = false;
    for (int i = 0; i < head.length; i++) {
      inQuotes ^= head[i] == '"';
      if (head[i] == '\n' && (returns == 0 || (!inQuotes && i < head.length - 1))) {
        return '\n';
      }
      returns += head[i] == '\r' && (i + 1 == head.length || head[i + 1] != '\n') ? 1 : 0;
    }
    return (byte) (returns > 1 || (returns == 1 && head[head.length - 1] != '\n') ? '\r' : '\n');
  }

  Layout find() throws IOException {
    if (IntStream.of(0, 1).anyMatch(this::isEveryOtherByteZero)) {
      throw new HivebaseException(
          file.name
              + ":1: this looks like UTF-16 with no byte-order mark. Nothing was loaded.\nSay"
              + " --encoding "
              + (head[0] == 0 ? "UTF-16BE." : "UTF-16LE."));
    }
    Format format =
        options.format != null ? options.format : file.is("csv") ? Format.CSV : Format.TEXT;
    String delimiter =
        options.delimiter != null ? options.delimiter : format == Format.CSV ? "," : "\t";
    Dialect plain = new Dialect(format, delimiter, terminator);
    Optional<HeaderCandidate> header =
        Boolean.FALSE.equals(options.header)
            ? Optional.empty()
            : format == Format.CELLS ? cellsHeader(plain) : header(plain);
    if (header.isPresent()) {
      HeaderCandidate found = header.get();
      return new Layout(
          dialectOf(found),
          found.slots,
          found.line + 1,
          found.linesThrough,
          found.bytesThrough,
          found.fields);
    }
    RecordReader top = top(plain);
    int[] inOrder = IntStream.range(0, names.slots().size()).toArray();
    return new Layout(plain, inOrder, 0, top.lineCount(), top.position(), Collections.emptyList());
  }

  private boolean isEveryOtherByteZero(int first) {
    return head.length >= 8
        && IntStream.range(0, 8).allMatch(i -> (head[i] == 0) == (i % 2 == first));
  }

  private Optional<HeaderCandidate> cellsHeader(Dialect dialect) throws IOException {
    return records(dialect).stream()
        .findFirst()
        .filter(first ->
            required || CELLS_HEADER.matcher(Names.fold(String.join(",", first.fields))).matches());
  }

  private Optional<HeaderCandidate> header(Dialect plain) throws IOException {
    List<HeaderCandidate> suspects = new ArrayList<>();
    for (Dialect dialect : dialects(plain)) {
      List<HeaderCandidate> records = records(dialect);
      boolean first = true;
      for (int i = 0; i < records.size(); i++) {
        HeaderCandidate record = records.get(i);
        if (options.untyped && first) {
          record.adoptKeyName(required && record.hasExactName());
        }
        if (record.isComplete()) {
          checkTitles(records.subList(0, i), record);
          return Optional.of(usable(record));
        }
        if (required || isSuspect(record, first, plain)) {
          suspects.add(record);
        }
        first &= record.width() < 2;
      }
    }
    return suspects.stream()
        .max(Comparator.comparingInt(HeaderCandidate::likeness))
        .map(this::usable);
  }

  /** Where the header and the rows all have a space after the delimiter, it is a part of it. */
  private Dialect dialectOf(HeaderCandidate header) throws IOException {
    if (options.delimiter != null
        || header.fields.size() < 2
        || !header.fields.get(1).startsWith(" ")) {
      return header.dialect;
    }
    Dialect spaced = new Dialect(header.dialect.format, header.dialect.delimiter + " ", terminator);
    List<HeaderCandidate> records = records(spaced);
    records.removeIf(record -> record.line < header.line);
    boolean all = records.stream().allMatch(record -> record.count >= header.slots.length);
    return all && records.size() > 1 ? spaced : header.dialect;
  }

  /** Whether a record that is no valid header looks too much like one to be loaded as a row. */
  private static boolean isSuspect(HeaderCandidate record, boolean first, Dialect plain) {
    int likeness = first || record.hasExactName() ? record.likeness() : 0;
    if (likeness >= 2 && 2 * likeness >= record.width()) {
      return true;
    }
    return first
        && likeness > 0
        && record.width() >= 2
        && record.hasExactName()
        && record.fields.stream().noneMatch(field -> field.contains(plain.delimiter));
  }

  private List<Dialect> dialects(Dialect plain) {
    List<Dialect> dialects = new ArrayList<>();
    if (options.delimiter == null) {
      dialects.add(plain);
    }
    for (String delimiter :
        options.delimiter == null ? Delimiters.USUAL : Collections.singleton(plain.delimiter)) {
      // With no format stated, commas, semicolons or quoted names in the header mean CSV.
      boolean csv = options.format == null && (delimiter.equals(",") || delimiter.equals(";"));
      dialects.add(new Dialect(csv ? Format.CSV : plain.format, delimiter, terminator));
      if (options.format == null && !csv && plain.format != Format.CSV) {
        dialects.add(new Dialect(Format.CSV, delimiter, terminator));
      }
    }
    return dialects;
  }

  private void checkTitles(List<HeaderCandidate> above, HeaderCandidate header) {
    for (HeaderCandidate title : above) {
      if (!required && title.width() >= header.width()) {
        throw new HivebaseException(
            String.format(
                "%s:%d: this looks like a header, but line %d above it looks like a row."
                    + " Nothing was loaded.\nSay --header if all above it are titles, or"
                    + " --no-header if it is a row too.",
                file.name, header.line + 1, title.line + 1));
      }
    }
  }

  private HeaderCandidate usable(HeaderCandidate header) {
    List<String> faults = header.faults();
    if (faults.isEmpty()) {
      return header;
    }
    throw new HivebaseException(
        String.format(
            "%s:%d: in the header, %s. Nothing was loaded.\nThe names are: %s.\nCorrect the"
                + " header. To take fields by position say --no-header, and also --skip-lines %d"
                + " unless this line is a row.",
            file.name, header.line + 1, String.join("; ", faults), names, header.linesThrough));
  }

  /** The head, after the lines that the user wants skipped. */
  private RecordReader top(Dialect dialect) throws IOException {
    RecordReader lines = dialect.records(new ByteArrayInputStream(head));
    lines.skipLines(options.skipLines);
    if (lines.position() >= InputFile.HEAD) {
      throw new HivebaseException(file.name + ": --skip-lines reaches only the first megabyte.");
    }
    return lines;
  }

  private List<HeaderCandidate> records(Dialect dialect) throws IOException {
    RecordReader reader = top(dialect);
    List<HeaderCandidate> records = new ArrayList<>();
    while (records.size() < RECORDS) {
      try {
        if (!reader.next()) {
          break;
        }
        if (reader.fields().usedCount() > 0) {
          records.add(new HeaderCandidate(dialect, reader, reader.fields().texts(), names));
        }
      } catch (BadRecord malformed) {
        // It may be a title. If it is a row, reading the file will report it.
        if (malformed.isFatal()) {
          break;
        }
      }
    }
    return records;
  }
}
