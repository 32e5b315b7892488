package io.hivebase.load;

import io.hivebase.HivebaseException;
import io.hivebase.load.row.InvalidRowException;
import io.hivebase.load.row.RowSink;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.row.RowWriter;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Rows written as text: the key, and then words. {@code a=1} sets a column, {@code a} alone is
 * NULL, {@code m/q=1} is a map's entry and {@code @5} a timestamp. {@code \xNN} is one byte. The
 * line {@code !bad} is a reject, and {@code !fatal} an error of the source.
 */
public final class Script implements RowSource {
  private final String saved;
  private final TableMapping mapping;
  private final boolean cells;
  private final int linesPerPart;
  private final List<String> lines;

  public Script(Configuration unused, String saved) {
    this.saved = saved;
    String[] sections = saved.split("\f", -1);
    mapping = TableMapping.load(sections[0]);
    cells = Boolean.parseBoolean(sections[1]);
    linesPerPart = Integer.parseInt(sections[2]);
    lines = sections[3].lines().toList();
  }

  public static Script of(
      TableMapping mapping, boolean cells, int linesPerPart, List<String> lines) {
    String text = String.join("\n", lines);
    return new Script(null, mapping.save() + "\f" + cells + "\f" + linesPerPart + "\f" + text);
  }

  @Override
  public int parts() {
    return (lines.size() + linesPerPart - 1) / linesPerPart;
  }

  private List<String> lines(int part) {
    return lines.subList(part * linesPerPart, Math.min(lines.size(), (part + 1) * linesPerPart));
  }

  @Override
  public long size(int part) {
    return lines(part).stream().mapToLong(String::length).sum();
  }

  @Override
  public void read(int part, RowSink out) throws IOException {
    RowWriter row = cells ? RowWriter.cells(mapping, out) : RowWriter.rows(mapping, out);
    long position = 0;
    for (String line : lines(part)) {
      if (line.equals("!fatal")) {
        throw new HivebaseException("The source gave up.");
      } else if (line.equals("!bad")) {
        out.reject(position, "a bad line", line);
      } else {
        try {
          row.begin(position);
          write(line.split(" "), row);
        } catch (InvalidRowException e) {
          out.reject(position, e.getMessage(), line);
        }
      }
      position++;
    }
  }

  private void write(String[] words, RowWriter row) throws IOException {
    row.key().write(Bytes.toBytesBinary(words[0]));
    for (int i = 1; i < words.length; i++) {
      String[] sides = words[i].split("=", 2);
      String[] names = sides[0].split("/", 2);
      if (words[i].startsWith("@")) {
        row.timestamp(Long.parseLong(words[i].substring(1)));
      } else if (names.length == 2) {
        row.qualifier(column(names[0])).write(Bytes.toBytesBinary(names[1]));
        if (sides.length == 2) {
          row.entryValue().write(Bytes.toBytesBinary(sides[1]));
        }
      } else if (sides.length == 2) {
        row.value(column(names[0])).write(Bytes.toBytesBinary(sides[1]));
      } else {
        row.setNull(column(names[0]));
      }
    }
    row.end();
  }

  private int column(String name) {
    for (Column column : mapping.columns()) {
      if (column.name().equals(name)) {
        return column.index();
      }
    }
    throw new IllegalArgumentException(name);
  }

  @Override
  public String locate(int part, long position) {
    return "line " + (part * linesPerPart + position + 1);
  }

  @Override
  public String save() {
    return saved;
  }
}
