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
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/**
 * {@code partial_word_counts(text [, options])}: counts to be summed by word, in bounded memory.
 */
@Description(
    name = "partial_word_counts",
    value =
        "_FUNC_(text [, options]) - rows (word, n) to be summed by word; bounded memory, any"
            + " vocabulary",
    extended =
        "Example: SELECT word, sum(n) FROM (SELECT _FUNC_(line) FROM docs) p GROUP BY word\n"
            + "Under LATERAL VIEW it gives each row's own counts.\n"
            + WordCall.HELP)
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class PartialWordCounts extends GenericUDTF implements Serializable {
  private static final long serialVersionUID = 1L;

  private @Nullable WordCall call;
  private transient RowWords rows;
  private transient PartialTotals totals;

  @Override
  @SuppressWarnings("deprecation") // Hive 4 calls this form, and the other delegates to it.
  public StructObjectInspector initialize(ObjectInspector[] inspectors)
      throws UDFArgumentException {
    Arguments arguments = new Arguments("partial_word_counts", inspectors);
    if (call == null) {
      arguments.requireCount(1, 2, "(text [, options])");
      call = new WordCall(arguments, 1);
    }
    rows = call.open(arguments.get(0));
    totals = new PartialTotals(this, this::forward);
    return TopWords.wordAndCount();
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    if (rows.gather(arguments[0]) || totals.goRowByRow()) {
      rows.countInto(totals.table);
      if (totals.areOverBudget()) {
        totals.flush();
      }
    }
  }

  @Override
  public void close() throws HiveException {
    // A failed task closes operators that it never initialised.
    if (totals != null) {
      rows.countInto(totals.table);
      totals.flush();
    }
  }
}
