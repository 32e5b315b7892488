package io.hivebase.load.input;

import io.hivebase.HivebaseException;
import io.hivebase.load.Workers;
import io.hivebase.load.row.RowSink;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.row.RowWriter;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Text files as the rows of a table. A record's position is its first line within its part. */
public final class FileSource implements RowSource {
  private static final int MAX_PARTS = 2000;

  /** Opening a remote file is mostly waiting. */
  private static final int OPENERS = 8;

  private final TableMapping mapping;
  private final InputOptions options;
  private final Names names;
  private final long partSize;
  private final List<InputFile> files = new ArrayList<>();
  private final List<Layout> layouts = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();

  /** Finds each file's header, and so fails early on a file that does not fit the table. */
  public FileSource(InputFiles inputs, TableMapping mapping, InputOptions options)
      throws IOException {
    this.mapping = mapping;
    this.options = options;
    this.names = namesOf(mapping, options);
    checkMapping();
    files.addAll(inputs.files());
    long total = files.stream().mapToLong(file -> file.length).sum();
    partSize = Math.max(options.partSize, total / MAX_PARTS);
    Layout[] found = new Layout[files.size()];
    new Workers(found.length).run(OPENERS, (file, worker) -> found[file] = settle(file));
    for (int i = 0; i < found.length; i++) {
      add(files.get(i), found[i]);
    }
    if (options.replace) {
      validateReplaceInput();
    }
  }

  /** Rebuilds in a task what {@link #save} gave. */
  public FileSource(Configuration conf, String text) throws IOException {
    Properties saved = new Properties();
    saved.load(new StringReader(text));
    mapping = TableMapping.load(saved.getProperty("mapping", ""));
    options = InputOptions.restore(saved);
    names = namesOf(mapping, options);
    partSize = Long.parseLong(saved.getProperty("partSize"));
    Storage storage = new Storage(conf);
    for (int i = 0; saved.containsKey(i + ".uri"); i++) {
      files.add(InputFile.restore(storage, saved, i + "."));
      add(files.get(i), Layout.restore(saved, i + "."));
    }
  }

  private void validateReplaceInput() throws IOException {
    if (options.format == Format.CELLS) {
      ReplaceInputValidator.validateCells(mapping, this);
      return;
    }
    for (int i = 0; i < files.size(); i++) {
      ReplaceInputValidator.validateFields(mapping, files.get(i).name, layouts.get(i), names);
    }
  }

  private Layout settle(int file) {
    try {
      files.set(file, files.get(file).asMarked());
      return new HeaderFinder(names, options, files.get(file)).find();
    } catch (IOException e) {
      throw InputFile.unreadable(files.get(file).name, e);
    }
  }

  private static Names namesOf(TableMapping mapping, InputOptions options) {
    String table = mapping.properties().getOrDefault("name", "");
    return new Names(Slot.of(mapping, options.untyped), table.substring(table.indexOf('.') + 1));
  }

  private void checkMapping() {
    for (Column column : mapping.columns()) {
      if (column.custom()) {
        throw new HivebaseException(
            "Cannot load "
                + column
                + ": its bytes are made by a class or format of the table's"
                + " own.\nUse INSERT, or load raw cells with --hbase-table.");
      }
    }
    if (options.format != Format.CELLS
        && mapping.columns().stream().noneMatch(column -> column.role() == Column.Role.CELL)) {
      throw new HivebaseException(
          "The table has only a key and maps. Load it with --format cells.");
    }
  }

  private void add(InputFile file, Layout layout) {
    layouts.add(layout);
    Boundaries cuts = new Boundaries(file, layout, partSize);
    for (int i = 0; i < cuts.parts(); i++) {
      parts.add(new Part(file, layout, cuts, i));
    }
  }

  @Override
  public String save() {
    Properties saved = new Properties();
    saved.setProperty("mapping", mapping.save());
    options.save(saved);
    saved.setProperty("partSize", String.valueOf(partSize));
    for (int i = 0; i < files.size(); i++) {
      files.get(i).save(saved, i + ".");
      layouts.get(i).save(saved, i + ".");
    }
    StringWriter text = new StringWriter();
    try {
      saved.store(text, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Whether this qualified, canonical path is one of the files. */
  public boolean reads(Path path) throws IOException {
    for (InputFile file : files) {
      if (file.isAt(path)) {
        return true;
      }
    }
    return false;
  }

  /** What was settled about the files, for the user to check. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      notes.add(files.get(i).name + ": " + layouts.get(i).describe(names));
    }
    return notes;
  }

  /** The names that a header may have, if the part starts a file in which none was found. */
  public String namesIfHeadless(int part, long position) {
    Part at = parts.get(part);
    boolean first = at.index == 0 && position == at.layout.skippedLines;
    return first && at.layout.headerLine == 0 && options.format != Format.CELLS
        ? names.toString()
        : "";
  }

  @Override
  public int parts() {
    return parts.size();
  }

  @Override
  public long size(int part) {
    return parts.get(part).cuts.size(parts.get(part).index);
  }

  @Override
  public List<Path> fileSystems() {
    return files.stream().map(InputFile::root).distinct().collect(Collectors.toList());
  }

  @Override
  public boolean isOnThisMachineOnly() {
    return files.stream().anyMatch(InputFile::isLocal);
  }

  @Override
  public String locate(int part, long position) throws IOException {
    return fileOf(part) + ":" + lineOf(part, position);
  }

  public String fileOf(int part) {
    return parts.get(part).file.name;
  }

  /** The record's first line in its file, counted from 1. */
  public long lineOf(int part, long position) throws IOException {
    return parts.get(part).cuts.linesBefore(parts.get(part).index) + position + 1;
  }

  @Override
  public void read(int part, RowSink out) throws IOException {
    Part at = parts.get(part);
    long start = at.cuts.start(at.index);
    if (start != Boundaries.NONE) {
      long end = at.cuts.end(at.index);
      try (InputStream in = at.file.text(start, end)) {
        RecordReader records = at.records(in);
        try {
          reader(at, records, out).read(end == at.file.length ? options.totals : Totals.LOAD);
        } catch (BadRecord fatal) {
          throw new HivebaseException(
              String.format(
                  "%s: %s. Nothing was loaded.\n%s",
                  locate(part, records.line()), fatal.reason(), fatal.remedy()),
              fatal);
        }
      }
    }
    at.file.checkUnchanged();
  }

  @Override
  public void sample(int part, RowSink out) throws IOException {
    Part at = parts.get(part);
    long start = at.cuts.firstLine(at.index);
    if (start != Boundaries.NONE) {
      try (InputStream in = at.file.text(start, at.cuts.nominal(at.index + 1))) {
        reader(at, at.records(in), out).read(Totals.SKIP);
      } catch (BadRecord ignored) {
        // A sample may start or end inside quotes. Reading the part will tell a real fault.
      }
    }
  }

  private PartReader reader(Part part, RecordReader records, RowSink out) {
    Dialect dialect = part.layout.dialect;
    if (dialect.format == Format.CELLS) {
      CellEncoder encoder = new CellEncoder(mapping, dialect, names, options);
      return new PartReader(records, encoder, RowWriter.cells(mapping, out), out);
    }
    RowEncoder encoder = new RowEncoder(part.layout, names, options);
    return new PartReader(records, encoder, RowWriter.rows(mapping, out), out);
  }

  private static final class Part {
    final InputFile file;
    final Layout layout;
    final Boundaries cuts;
    final int index;

    Part(InputFile file, Layout layout, Boundaries cuts, int index) {
      this.file = file;
      this.layout = layout;
      this.cuts = cuts;
      this.index = index;
    }

    RecordReader records(InputStream text) throws IOException {
      RecordReader records = layout.dialect.records(text);
      records.skipLines(index == 0 ? layout.skippedLines : 0);
      return records;
    }
  }
}
