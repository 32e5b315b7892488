package io.hivebase.load.stage;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.util.Bytes;

/** The HFiles of one stretch of rows: {@code FAMILY/NAME} for each family that has cells there. */
public final class Chunk {
  private final String name;
  private final byte[] firstRow;
  private final byte[] lastRow;
  private final List<File> files;

  public Chunk(String name, byte[] firstRow, byte[] lastRow, List<File> files) {
    this.name = name;
    this.firstRow = firstRow;
    this.lastRow = lastRow;
    this.files = files;
  }

  static Chunk read(Fields in) {
    List<File> files = new ArrayList<>();
    for (int i = 0; i < in.number("files"); i++) {
      Fields file = in.under(i);
      files.add(new File(new KeyValue(file.bytes("firstCell")), file.number("size")));
    }
    return new Chunk(in.text("name"), in.bytes("firstRow"), in.bytes("lastRow"), files);
  }

  void write(Fields out) {
    out.put("name", name).putBytes("firstRow", firstRow).putBytes("lastRow", lastRow);
    out.put("files", files.size());
    for (int i = 0; i < files.size(); i++) {
      File file = files.get(i);
      out.under(i).putBytes("firstCell", file.firstCell.getBuffer()).put("size", file.size);
    }
  }

  public String name() {
    return name;
  }

  public byte[] firstRow() {
    return firstRow;
  }

  public byte[] lastRow() {
    return lastRow;
  }

  public List<File> files() {
    return files;
  }

  public static long bytes(List<Chunk> chunks) {
    return chunks.stream().flatMap(chunk -> chunk.files.stream()).mapToLong(File::size).sum();
  }

  public Path path(Path folder, File file) {
    return path(folder, file.family(), name);
  }

  public static Path path(Path folder, byte[] family, String name) {
    return new Path(new Path(folder, Bytes.toString(family)), name);
  }

  /** One family's HFile. Its first cell, without the value, shows whether the table has it. */
  public static final class File {
    private final KeyValue firstCell;
    private final long size;

    public File(KeyValue firstCell, long size) {
      this.firstCell = firstCell;
      this.size = size;
    }

    public byte[] family() {
      return CellUtil.cloneFamily(firstCell);
    }

    public KeyValue firstCell() {
      return firstCell;
    }

    public long size() {
      return size;
    }
  }
}
