package io.hivebase.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.ql.udf.generic.UDTFCollector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class MemoryLimitsTest {
  private static final Calls.Argument TEXT = Calls.column("string", null);

  @Test
  void tooManyWordsInAGroupPointToPartialWordCounts() throws HiveException {
    Object[] rows =
        IntStream.rangeClosed(0, CountingEvaluator.MAX_WORDS / 1000)
            .mapToObj(row -> numbers(row * 1000, 1000))
            .toArray();
    GenericUDAFEvaluator plan = WordFunctionsTest.evaluator(new WordCounts(), TEXT);
    assertThatThrownBy(() -> WordFunctionsTest.run(plan, Mode.COMPLETE, rows))
        .hasMessageContainingAll(
            "word_counts: a group has more than 8,000,000 different words", "partial_word_counts");
  }

  @Test
  void groupsThatOutgrowTheBudgetGoToAFileAndComeBackWhole() throws Exception {
    int budget = 100_000;
    RowWords rows =
        new WordCall(new Arguments("f", Calls.inspectors(TEXT)), 1).open(TEXT.inspector());
    List<GroupStore.Group> groups = Stream.generate(GroupStore.Group::new).limit(100).toList();
    try (GroupStore store = new GroupStore(budget)) {
      for (int row = 0; row < 100; row++) {
        for (GroupStore.Group group : groups) {
          rows.gather("own" + groups.indexOf(group) + " " + numbers(row * 10, 20));
          rows.countInto(group.table);
          store.account(group);
        }
      }
      long allowed = 2 * budget + groups.stream().mapToLong(GroupStore.Group::estimate).sum();
      assertThat(groups.stream().mapToLong(group -> group.table.memory()).sum())
          .isLessThan(allowed);

      for (GroupStore.Group group : groups) {
        int chunks = 0;
        while (store.restoreSome(group)) {
          chunks++;
        }
        Map<Text, LongWritable> counts = new CountsMap(group.table);
        assertThat(counts.size()).as("after %d chunks", chunks).isEqualTo(1011);
        assertThat(counts.get(new Text("own" + groups.indexOf(group))).get()).isEqualTo(100);
        assertThat(counts.values().stream().mapToLong(LongWritable::get).sum()).isEqualTo(2100);
      }
    }
  }

  @Test
  void partialCountsAreFlushedWhenTheBudgetIsFullAndStillAddUp() throws HiveException {
    int[] counts = new int[5_000_000];
    GenericUDTF function = new PartialWordCounts();
    function.setCollector(
        new UDTFCollector(new UDTFOperator(new CompilationOpContext())) {
          @Override
          public void collect(Object row) {
            Object[] fields = (Object[]) row;
            counts[Integer.parseInt(fields[0].toString())] += ((LongWritable) fields[1]).get();
          }
        });
    MapredContext.init(true, new JobConf(false));
    try {
      function.initialize(
          ObjectInspectorFactory.getStandardStructObjectInspector(
              List.of("text"), List.of(TEXT.inspector())));
    } finally {
      MapredContext.close();
    }
    for (int first = 0; first < counts.length; first += 1000) {
      function.process(new Object[] {numbers(first, 1000) + " 0"});
    }
    assertThat(counts[1]).as("an early word, before the close").isEqualTo(1);
    assertThat(counts[counts.length - 1]).as("the last word, before the close").isZero();
    function.close();
    assertThat(counts[0]).isEqualTo(5001);
    assertThat(Arrays.stream(counts).skip(1).allMatch(count -> count == 1)).isTrue();
  }

  private static String numbers(int from, int count) {
    return IntStream.range(from, from + count)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(" "));
  }
}
