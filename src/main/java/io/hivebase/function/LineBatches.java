package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code line_batches(line)}: many lines to a row, as Hive spends more on a row than on a line. */
@Description(
    name = "line_batches",
    value = "_FUNC_(line) - the lines joined by line breaks, many to a row; NULLs are left out",
    extended =
        "A text file of these rows is that of the lines, and is written sooner.\n"
            + "Example: INSERT OVERWRITE DIRECTORY '/out' SELECT _FUNC_(line) FROM log")
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class LineBatches extends GenericUDTF implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int BATCH_BYTES = 1 << 14;
  private static final byte[] BREAK = {'\n'};

  private transient TextReader lines;
  private transient Text batch;
  private transient int limit;
  private transient boolean holdsLines;

  @Override
  @SuppressWarnings("deprecation") // Hive 4 calls this form, and the other delegates to it.
  public StructObjectInspector initialize(ObjectInspector[] inspectors)
      throws UDFArgumentException {
    Arguments arguments = new Arguments("line_batches", inspectors);
    arguments.requireCount(1, 1, "(line)");
    lines = arguments.text(0);
    batch = new Text();
    limit = LateRows.areSafeFor(this) ? BATCH_BYTES : 0;
    return CellLines.oneString("lines");
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    Text line = arguments[0] == null ? null : lines.read(arguments[0]);
    if (line == null) {
      return;
    }
    if (holdsLines) {
      batch.append(BREAK, 0, 1);
    }
    batch.append(line.getBytes(), 0, line.getLength());
    holdsLines = true;
    if (batch.getLength() >= limit) {
      close();
    }
  }

  @Override
  public void close() throws HiveException {
    if (holdsLines) {
      holdsLines = false;
      forward(new Object[] {batch});
      batch.clear();
    }
  }
}
