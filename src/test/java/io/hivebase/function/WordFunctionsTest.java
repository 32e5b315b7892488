package io.hivebase.function;

import static io.hivebase.function.Calls.call;
import static io.hivebase.function.Calls.column;
import static io.hivebase.function.Calls.constant;
import static io.hivebase.function.Calls.inspectors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.ql.udf.generic.UDTFCollector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

/** {@link Hive4IT} runs these again. */
class WordFunctionsTest {
  private static final Calls.Argument TEXT = column("string", null);
  private static final Calls.Argument PARTIAL =
      new Calls.Argument(PrimitiveObjectInspectorFactory.writableBinaryObjectInspector, null);

  @Test
  void wordsReadsEveryTextType() throws HiveException {
    assertThat(call(new Words(), column("string", "Hi, 北京 don't")))
        .isEqualTo(new Calls.Outcome("array<string>", List.of("hi", "北京", "don't")));
    assertThat(
            call(new Words(), column("char(5)", new HiveChar("A b", 5)), constant("split=none"))
                .value())
        .isEqualTo(List.of("a b"));
    assertThat(call(new Words(), column("varchar(5)", new HiveVarchar("A b", 5))).value())
        .isEqualTo(List.of("a", "b"));
    assertThat(call(new Words(), column("array<string>", Arrays.asList("A", null, "b c"))).value())
        .isEqualTo(List.of("a", "b", "c"));
    assertThat(call(new Words(), TEXT).value()).isNull();
  }

  @Test
  void aListFileNeedsAConnectionThatAddedIt() {
    assertThatThrownBy(() -> call(new Words(), TEXT, constant("stopwords=@stop.txt")))
        .hasMessageContaining("words: no file named stop.txt was added");
  }

  @Test
  void allFourModesAgree() throws Exception {
    GenericUDAFEvaluator plan = evaluator(new WordCounts(), TEXT, constant("case=keep"));
    Object first = run(plan, Mode.PARTIAL1, "b a B", null, "b");
    Object second = run(plan, Mode.PARTIAL1, "a-rather_long_word_of_its_own b");
    Object merged = run(plan, Mode.PARTIAL2, first, null, run(plan, Mode.PARTIAL1));
    assertThat(run(plan, Mode.FINAL, merged, second))
        .isEqualTo(Map.of("a", 2L, "b", 3L, "B", 1L, "rather_long_word_of_its_own", 1L))
        .isEqualTo(run(plan, Mode.COMPLETE, "b a B", "b a-rather_long_word_of_its_own b"));
  }

  @Test
  void topWordsBreaksTiesByWordAndCountsPast32Bits() throws Exception {
    GenericUDAFEvaluator plan =
        evaluator(new TopWords(), TEXT, constant(TypeInfoFactory.intTypeInfo, new IntWritable(3)));
    Object partial = run(plan, Mode.PARTIAL1, "z é c b z");
    for (int doubling = 0; doubling < 40; doubling++) {
      partial = run(plan, Mode.PARTIAL2, partial, partial);
    }
    assertThat(run(plan, Mode.FINAL, partial))
        .isEqualTo(List.of(List.of("z", 2L << 40), List.of("b", 1L << 40), List.of("c", 1L << 40)));
  }

  @Test
  void outsideATaskPartialCountsComeRowByRow() throws HiveException {
    GenericUDTF function = Calls.throughPlan(new PartialWordCounts());
    List<String> rows = new ArrayList<>();
    function.setCollector(row -> rows.add(Arrays.toString((Object[]) row)));
    function.initialize(
        ObjectInspectorFactory.getStandardStructObjectInspector(
            List.of("text"), List.of(TEXT.inspector())));
    function.process(new Object[] {"a b A"});
    assertThat(rows).containsExactly("[a, 2]", "[b, 1]");
    function.close();
    assertThat(rows).hasSize(2);
  }

  @Test
  void inATaskPartialCountsWaitUnlessALateralViewFollows() {
    MapredContext.init(true, new JobConf(false));
    try {
      UDTFOperator operator = new UDTFOperator(new CompilationOpContext());
      GenericUDTF function = new PartialWordCounts();
      function.setCollector(new UDTFCollector(operator));
      assertThat(LateRows.areSafeFor(function)).isTrue();
      operator.getChildOperators().add(new LateralViewJoinOperator(new CompilationOpContext()));
      assertThat(LateRows.areSafeFor(function)).isFalse();
    } finally {
      MapredContext.close();
    }
  }

  static GenericUDAFEvaluator evaluator(
      AbstractGenericUDAFResolver function, Calls.Argument... arguments) throws SemanticException {
    return function.getEvaluator(
        new SimpleGenericUDAFParameterInfo(inspectors(arguments), false, false, false));
  }

  /** Aggregates one group in a task of its own. */
  static Object run(GenericUDAFEvaluator plan, Mode mode, Object... rows) throws HiveException {
    GenericUDAFEvaluator task = Calls.throughPlan(plan);
    boolean raw = mode == Mode.PARTIAL1 || mode == Mode.COMPLETE;
    ObjectInspector result = task.init(mode, inspectors(raw ? TEXT : PARTIAL));
    var group = task.getNewAggregationBuffer();
    for (Object row : rows) {
      task.aggregate(group, new Object[] {row});
    }
    Object value = task.evaluate(group);
    return value instanceof BytesWritable
        ? value
        : ObjectInspectorUtils.copyToStandardJavaObject(value, result);
  }
}
