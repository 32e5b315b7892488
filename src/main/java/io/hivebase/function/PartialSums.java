package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import io.hivebase.mapping.Printable;
import io.hivebase.text.LineSums;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code partial_sums(line, place)}: sums of "first second number" lines, in bounded memory. */
@Description(
    name = "partial_sums",
    value =
        "_FUNC_(line, place) - for lines of two words and a whole number, rows (word, n) to be"
            + " summed by word, which is first_second",
    extended =
        "A value may hold several lines. Blank and NULL lines are skipped. Any other line fails the query, which names its place.\n"
            + "Example: SELECT word, sum(n) FROM (SELECT _FUNC_(line, INPUT__FILE__NAME) FROM log) p"
            + " GROUP BY word")
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class PartialSums extends GenericUDTF implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient TextReader lines;
  private transient TextReader places;
  private transient PartialTotals totals;
  private transient LineSums sums;

  @Override
  @SuppressWarnings("deprecation") // Hive 4 calls this form, and the other delegates to it.
  public StructObjectInspector initialize(ObjectInspector[] inspectors)
      throws UDFArgumentException {
    Arguments arguments = new Arguments("partial_sums", inspectors);
    arguments.requireCount(2, 2, "(line, place)");
    lines = arguments.text(0);
    places = arguments.text(1);
    totals = new PartialTotals(this, this::forward);
    sums = new LineSums(totals.table);
    return TopWords.wordAndCount();
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    Text line = arguments[0] == null ? null : lines.read(arguments[0]);
    if (line == null) {
      return;
    }
    sums.start(line.getBytes(), line.getLength());
    while (sums.hasLine()) {
      if (!sums.addLine()) {
        byte[] bad = sums.line();
        throw new HiveException(
            (arguments[1] == null ? null : places.read(arguments[1]))
                + ": "
                + Printable.quote(bad, 0, bad.length)
                + " is not two words and a whole number of up to 18 digits. Fix or remove the line.");
      }
      if (sums.isFull() || totals.areOverBudget()) {
        totals.flush();
      }
    }
  }

  @Override
  public void close() throws HiveException {
    // A failed task closes operators that it never initialised.
    if (totals != null) {
      totals.flush();
    }
  }
}
