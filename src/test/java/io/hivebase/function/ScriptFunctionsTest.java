package io.hivebase.function;

import static io.hivebase.function.Calls.call;
import static io.hivebase.function.Calls.column;
import static io.hivebase.function.Calls.constant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.junit.jupiter.api.Test;

/** The functions that the job scripts use besides those for words and keys. */
class ScriptFunctionsTest {
  @Test
  void ensurePassesOnlyWhatIsTrue() throws HiveException {
    assertThat(call(new Ensure(), column("boolean", true), constant("m")).value()).isEqualTo(true);
    for (Boolean condition : new Boolean[] {false, null}) {
      assertThatThrownBy(() -> call(new Ensure(), column("boolean", condition), constant("Why.")))
          .hasMessage("ensure: Why.");
    }
  }

  @Test
  void escapeBytesGivesOneLine() throws HiveException {
    assertThat(call(new EscapeBytes(), column("string", "é\t\\")).value()).isEqualTo("é\\x09\\x5C");
    assertThat(call(new EscapeBytes(), column("binary", new byte[] {-1})).value())
        .isEqualTo("\\xFF");
    assertThat(call(new EscapeBytes(), column("binary", null)).value()).isNull();
  }

  @Test
  void partialSumsAddUpAndNameABadLinesPlace() throws HiveException {
    assertThat(rows(new PartialSums(), column("string", "a b 2\n\na b 3"), constant("log")))
        .containsExactly("[a_b, 2]", "[a_b, 3]");
    assertThatThrownBy(() -> rows(new PartialSums(), column("string", "a b 4O"), constant("log")))
        .hasMessageStartingWith("log: \"a b 4O\" is not two words");
  }

  @Test
  void cellLinesAreThoseOfTheChosenQualifiers() throws HiveException {
    Calls.Argument cells = column("map<string,string>", Map.of("a", "1\n", "b", "2"));
    assertThat(rows(new CellLines(), column("string", "k"), constant("f"), cells, constant("a")))
        .containsExactly("[k\tf\ta\t1\\x0A]");
    Calls.Argument key = column("string", "k");
    Calls.Argument odd = column("map<string,string>", Map.of("a,b", "1", "a", "2"));
    assertThat(rows(new CellLines(), key, constant("f"), odd, constant("a\\x2Cb, c")))
        .containsExactly("[k\tf\ta,b\t1]");
    assertThatThrownBy(() -> rows(new CellLines(), key, constant("f"), odd, constant("a\\b")))
        .hasMessageContaining("the qualifier a\\b has a backslash");
  }

  @Test
  void lineBatchesKeepAnEmptyLineAndLeaveOutNull() throws HiveException {
    assertThat(rows(new LineBatches(), column("string", ""))).containsExactly("[]");
    assertThat(rows(new LineBatches(), column("string", null))).isEmpty();
  }

  private static List<String> rows(GenericUDTF planned, Calls.Argument... arguments)
      throws HiveException {
    List<String> rows = new ArrayList<>();
    GenericUDTF function = Calls.throughPlan(planned);
    function.setCollector(row -> rows.add(Arrays.toString((Object[]) row)));
    function.initialize(
        ObjectInspectorFactory.getStandardStructObjectInspector(
            IntStream.range(0, arguments.length).mapToObj(i -> "c" + i).toList(),
            List.of(Calls.inspectors(arguments))));
    function.process(Stream.of(arguments).map(Calls.Argument::value).toArray());
    function.close();
    return rows;
  }
}
