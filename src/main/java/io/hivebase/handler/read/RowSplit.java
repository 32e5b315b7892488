package io.hivebase.handler.read;

import io.hivebase.handler.range.ByteRange;
import io.hivebase.handler.range.ByteRanges;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;

/** Key ranges for one reader. Hive finds a split's table by its path, so this is a FileSplit. */
public final class RowSplit extends FileSplit {
  /** What the keys are of. */
  enum Kind {
    /** Any number of regions. */
    TABLE,
    /** One region, to be read through its server. */
    REGION,
    /** One region of a table that {@link FileAccess} allows. */
    REGION_FILES,
    /** One region of a snapshot. */
    SNAPSHOT
  }

  private ByteRanges ranges;
  private Kind kind;
  private byte[] snapshotRegion;

  /** For Hadoop, which then calls {@link #readFields}. */
  public RowSplit() {
    this(new Path("/"), ByteRanges.NONE, 0, new String[0], Kind.TABLE, new byte[0]);
  }

  private RowSplit(
      Path table, ByteRanges ranges, long bytes, String[] hosts, Kind kind, byte[] snapshotRegion) {
    // Tez groups splits by their length, which must not be zero.
    super(table, 0, Math.max(bytes, 1), hosts);
    this.ranges = ranges;
    this.kind = kind;
    this.snapshotRegion = snapshotRegion;
  }

  static RowSplit ofTable(Path table, ByteRanges ranges) {
    return new RowSplit(table, ranges, 0, new String[0], Kind.TABLE, new byte[0]);
  }

  static RowSplit ofRegion(
      Path table, ByteRanges ranges, long bytes, String[] hosts, boolean files) {
    return new RowSplit(
        table, ranges, bytes, hosts, files ? Kind.REGION_FILES : Kind.REGION, new byte[0]);
  }

  static RowSplit ofSnapshot(
      Path table, ByteRanges ranges, long bytes, String[] hosts, byte[] snapshotRegion) {
    return new RowSplit(table, ranges, bytes, hosts, Kind.SNAPSHOT, snapshotRegion);
  }

  /** Hive may have made the split from the other copy of this class: see {@link LateJars}. */
  static RowSplit copyOf(InputSplit given) throws IOException {
    RowSplit split = new RowSplit();
    split.readFields(
        new DataInputStream(new ByteArrayInputStream(WritableUtils.toByteArray(given))));
    return split;
  }

  ByteRanges ranges() {
    return ranges;
  }

  Kind kind() {
    return kind;
  }

  /** Serialised {@link StoreFiles}, or empty for a live table. */
  byte[] snapshotRegion() {
    return snapshotRegion;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    WritableUtils.writeEnum(out, kind);
    new BytesWritable(snapshotRegion).write(out);
    out.writeInt(ranges.list().size());
    for (ByteRange range : ranges.list()) {
      new BytesWritable(range.start()).write(out);
      new BytesWritable(range.stopRow()).write(out);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    kind = WritableUtils.readEnum(in, Kind.class);
    snapshotRegion = readBytes(in);
    List<ByteRange> read = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      read.add(ByteRange.ofRows(readBytes(in), readBytes(in)));
    }
    ranges = ByteRanges.of(read);
  }

  /** Not by HBase's Bytes, which this class may be unable to see. */
  private static byte[] readBytes(DataInput in) throws IOException {
    BytesWritable bytes = new BytesWritable();
    bytes.readFields(in);
    return bytes.copyBytes();
  }

  @Override
  public String toString() {
    return getPath().getName() + (kind == Kind.SNAPSHOT ? " (snapshot) " : " ") + ranges;
  }
}
