package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import io.hivebase.text.WordTable;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code word_counts(text [, options])}: how often each word occurs in a group. */
@Description(
    name = "word_counts",
    value = "_FUNC_(text [, options]) - the exact count of each word, as map<string,bigint>",
    extended =
        "Example: SELECT author, _FUNC_(body) FROM posts GROUP BY author\n"
            + "A group may have 8 million different words; partial_word_counts has no limit.\n"
            + WordCall.HELP)
public final class WordCounts extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(GenericUDAFParameterInfo info) throws SemanticException {
    Arguments arguments = new Arguments("word_counts", info.getParameterObjectInspectors());
    arguments.requireCount(1, 2, "(text [, options])");
    return new Evaluator(new WordCall(arguments, 1));
  }

  @DefaultSerializer(Hive3PlanSerializer.class)
  @com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
  private static final class Evaluator extends CountingEvaluator {
    private static final long serialVersionUID = 1L;

    Evaluator(WordCall call) {
      super(call);
    }

    @Override
    ObjectInspector resultInspector() {
      return ObjectInspectorFactory.getStandardMapObjectInspector(
          PrimitiveObjectInspectorFactory.writableStringObjectInspector,
          PrimitiveObjectInspectorFactory.writableLongObjectInspector);
    }

    @Override
    Object result(WordTable table) {
      return new CountsMap(table);
    }
  }
}
