package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import io.hivebase.text.Ranking;
import io.hivebase.text.TextBuffer;
import io.hivebase.text.WordTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code top_words(text, k [, options])}: the most frequent words of a group. */
@Description(
    name = "top_words",
    value =
        "_FUNC_(text, k [, options]) - the k most frequent words, as"
            + " array<struct<word:string,n:bigint>>; exact, ties by word",
    extended =
        "Example: SELECT _FUNC_(body, 10, 'stopwords=a,an,the') FROM posts\n"
            + "A group may have 8 million different words; partial_word_counts has no limit.\n"
            + WordCall.HELP)
public final class TopWords extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(GenericUDAFParameterInfo info) throws SemanticException {
    Arguments arguments = new Arguments("top_words", info.getParameterObjectInspectors());
    arguments.requireCount(2, 3, "(text, k [, options])");
    return new Evaluator(
        new WordCall(arguments, 2), arguments.constantInteger(1, "k", Integer.MAX_VALUE));
  }

  static StructObjectInspector wordAndCount() {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Arrays.asList("word", "n"),
        Arrays.asList(
            PrimitiveObjectInspectorFactory.writableStringObjectInspector,
            PrimitiveObjectInspectorFactory.writableLongObjectInspector));
  }

  @DefaultSerializer(Hive3PlanSerializer.class)
  @com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
  private static final class Evaluator extends CountingEvaluator {
    private static final long serialVersionUID = 1L;

    private final int k;

    Evaluator(WordCall call, int k) {
      super(call);
      this.k = k;
    }

    @Override
    ObjectInspector resultInspector() {
      return ObjectInspectorFactory.getStandardListObjectInspector(wordAndCount());
    }

    @Override
    Object result(WordTable table) {
      TextBuffer buffer = new TextBuffer();
      List<Object[]> ranked = new ArrayList<>();
      for (int entry : Ranking.top(table, k)) {
        ranked.add(
            new Object[] {
              CountsMap.word(table, entry, buffer), new LongWritable(table.count(entry))
            });
      }
      return ranked;
    }
  }
}
