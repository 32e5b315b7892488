package io.hivebase.function;

import io.hivebase.text.PackedCounts;
import io.hivebase.text.TextBuffer;
import io.hivebase.text.WordTable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Locale;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** Counts words in each of Hive's four modes; subclasses say what the finished table becomes. */
@SuppressWarnings({
  "NullAway.Init",
  "deprecation"
}) // Hive calls init first, with old-style buffers.
abstract class CountingEvaluator extends GenericUDAFEvaluator implements Serializable {
  private static final long serialVersionUID = 1L;

  static final int MAX_WORDS = 8_000_000;
  private static final int MAX_LONG_WORD_MEGABYTES = 128;

  private final WordCall call;
  private transient RowWords rows;
  private transient BinaryObjectInspector partials;
  private transient PackedCounts packer;
  private transient BytesWritable partial;
  private transient GroupStore groups;

  /** The group whose latest words are gathered but not yet counted. */
  private transient GroupStore.@Nullable Group gathering;

  CountingEvaluator(WordCall call) {
    this.call = call;
  }

  abstract ObjectInspector resultInspector();

  abstract Object result(WordTable table);

  @Override
  public ObjectInspector init(Mode mode, ObjectInspector[] parameters) throws HiveException {
    super.init(mode, parameters);
    if (mode == Mode.PARTIAL1 || mode == Mode.COMPLETE) {
      rows = call.open(parameters[0]);
    } else {
      partials = (BinaryObjectInspector) parameters[0];
    }
    packer = new PackedCounts();
    partial = new BytesWritable();
    // Only the first stage has many groups open at once.
    groups =
        new GroupStore(
            mode == Mode.PARTIAL1 ? Runtime.getRuntime().maxMemory() / 8 : Long.MAX_VALUE);
    return mode == Mode.PARTIAL1 || mode == Mode.PARTIAL2
        ? PrimitiveObjectInspectorFactory.writableBinaryObjectInspector
        : resultInspector();
  }

  @Override
  public AggregationBuffer getNewAggregationBuffer() {
    return new GroupStore.Group();
  }

  @Override
  public void reset(AggregationBuffer buffer) throws HiveException {
    countGathered();
    groups.reset((GroupStore.Group) buffer);
  }

  @Override
  public void iterate(AggregationBuffer buffer, Object[] parameters) throws HiveException {
    GroupStore.Group group = (GroupStore.Group) buffer;
    if (group != gathering) {
      countGathered();
    }
    gathering = group;
    if (rows.gather(parameters[0])) {
      countGathered();
    }
  }

  private void countGathered() throws HiveException {
    GroupStore.Group group = gathering;
    if (group != null) {
      gathering = null;
      rows.countInto(group.table);
      requireWithinLimits(group.table);
      groups.account(group);
    }
  }

  @Override
  public void merge(AggregationBuffer buffer, @Nullable Object packed) throws HiveException {
    if (packed != null) {
      WordTable table = ((GroupStore.Group) buffer).table;
      BytesWritable bytes = partials.getPrimitiveWritableObject(packed);
      packer.addTo(table, bytes.getBytes(), bytes.getLength());
      requireWithinLimits(table);
    }
  }

  @Override
  public Object terminatePartial(AggregationBuffer buffer) throws HiveException {
    GroupStore.Group group = (GroupStore.Group) buffer;
    countGathered();
    while (groups.restoreSome(group)) {
      requireWithinLimits(group.table);
    }
    TextBuffer packed = packer.pack(group.table);
    partial.set(packed.bytes(), 0, packed.length());
    return partial;
  }

  @Override
  public Object terminate(AggregationBuffer buffer) throws HiveException {
    countGathered();
    return result(((GroupStore.Group) buffer).table);
  }

  @Override
  public void close() throws IOException {
    if (groups != null) {
      groups.close();
    }
  }

  private void requireWithinLimits(WordTable table) throws HiveException {
    if (table.size() > MAX_WORDS || table.longWordBytes() > MAX_LONG_WORD_MEGABYTES << 20) {
      throw new HiveException(
          String.format(
              Locale.ROOT,
              "%s: a group has more than %,d different words, or more than %d MB of them. Use"
                  + " partial_word_counts, which takes any vocabulary: SELECT word, sum(n) FROM"
                  + " (SELECT partial_word_counts(text) FROM t) p GROUP BY word",
              call.function(),
              MAX_WORDS,
              MAX_LONG_WORD_MEGABYTES));
    }
  }
}
