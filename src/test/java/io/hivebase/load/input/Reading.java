package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.load.row.RowSink;
import io.hivebase.load.row.RowWriter;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.util.Bytes;

/** All that a source gives when it is rebuilt and read as in tasks. Rows are their packed bytes. */
record Reading(List<String> rows, List<String> places, List<String> rejects, List<String> texts) {
  static final Configuration CONF = new Configuration();

  /** Stands for a column that a row does not name. */
  static final String LEFT_OUT = "left out";

  static TableMapping mapping(String names, String types, String entries) {
    return TableMapping.of(
        Map.of(
            "name", "default.users",
            "columns", names,
            "columns.types", types,
            "hbase.columns.mapping", entries));
  }

  static Reading of(TableMapping mapping, InputOptions options, Path file) throws IOException {
    return of(mapping, options, UTF_8, file.toString());
  }

  static Reading of(TableMapping mapping, InputOptions options, Charset charset, String... files)
      throws IOException {
    FileSource planned =
        new FileSource(InputFiles.list(CONF, List.of(files), charset), mapping, options);
    FileSource source = new FileSource(CONF, planned.save());
    Reading reading =
        new Reading(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < source.parts(); i++) {
      int part = i;
      source.read(
          part,
          new RowSink() {
            @Override
            public void row(long position, byte[] bytes, int offset, int key, int body)
                throws IOException {
              reading.rows.add(Bytes.toStringBinary(bytes, offset, key + body));
              reading.places.add(place(position));
            }

            @Override
            public void reject(long position, String reason, String text) throws IOException {
              reading.rejects.add(place(position) + ": " + reason);
              reading.texts.add(text);
            }

            private String place(long position) throws IOException {
              return planned.locate(part, position).replaceFirst(".*/", "");
            }
          });
    }
    return reading;
  }

  /** The packed row with these cells, in the order of the columns. Latin-1 controls are bytes. */
  static String row(TableMapping mapping, String key, String... values) throws IOException {
    Packed packed = new Packed();
    RowWriter row = RowWriter.rows(mapping, packed);
    row.begin(0);
    row.key().writeUtf8(key);
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null) {
        row.setNull(i + 1);
      } else if (!values[i].equals(LEFT_OUT)) {
        row.value(i + 1).writeUtf8(values[i]);
      }
    }
    row.end();
    return packed.text;
  }

  /** The packed cell, with {@code \xNN} for a byte. */
  static String cell(TableMapping mapping, int column, String key, String qualifier, String value)
      throws IOException {
    Packed packed = new Packed();
    RowWriter row = RowWriter.cells(mapping, packed);
    row.begin(0);
    row.key().write(Bytes.toBytesBinary(key));
    row.qualifier(column).write(Bytes.toBytesBinary(qualifier));
    if (value != null) {
      row.entryValue().write(Bytes.toBytesBinary(value));
    }
    row.end();
    return packed.text;
  }

  private static final class Packed implements RowSink {
    String text;

    @Override
    public void row(long position, byte[] bytes, int offset, int key, int body) {
      text = Bytes.toStringBinary(bytes, offset, key + body);
    }

    @Override
    public void reject(long position, String reason, String text) {
      throw new AssertionError(reason);
    }
  }
}
