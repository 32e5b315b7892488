package io.hivebase.function;

import io.hivebase.text.TextBuffer;
import io.hivebase.text.WordTable;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.Collector;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** The totals that a table function holds back, within a memory budget, to emit as (word, n). */
final class PartialTotals {
  /** Room for two million words. The table may double once more before it is found too large. */
  private static final long BUDGET = Math.min(80 << 20, Runtime.getRuntime().maxMemory() / 16);

  final WordTable table = new WordTable();
  private final TextBuffer buffer = new TextBuffer();
  private final Text word = new Text();
  private final LongWritable count = new LongWritable();
  private final Object[] output = {word, count};
  private final Collector rows;
  private final long budget;

  PartialTotals(GenericUDTF function, Collector rows) {
    this.rows = rows;
    budget = LateRows.areSafeFor(function) ? BUDGET : 0;
  }

  boolean goRowByRow() {
    return budget == 0;
  }

  boolean areOverBudget() {
    return table.memory() > budget;
  }

  void flush() throws HiveException {
    for (int entry = 0; entry < table.size(); entry++) {
      buffer.clear();
      table.appendWord(entry, buffer);
      word.set(buffer.bytes(), 0, buffer.length());
      count.set(table.count(entry));
      rows.collect(output);
    }
    table.clear();
  }
}
