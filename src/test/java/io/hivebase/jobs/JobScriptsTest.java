package io.hivebase.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.Exports;
import io.hivebase.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobScriptsTest extends ShippedScripts {
  @TempDir Path folder;

  @Test
  void countsEveryCellOfAFamily() throws Exception {
    raw.create("ns:src_table", "cf");
    raw.put(
        "ns:src_table", "1 cf:word=hello", "2 cf:word=Java", "3 cf:word=hello", "4 cf:word=Scala");
    run("jobs/count-hbase-words");
    assertThat(raw.cells("ns:dest_table"))
        .containsExactly("Java cf:col=1", "Scala cf:col=1", "hello cf:col=2");

    raw.put("ns:src_table", "4 cf:more=Hello, java!");
    run("jobs/count-hbase-words", "options=split=unicode", "result=ns:prose");
    assertThat(raw.cells("ns:prose"))
        .containsExactly("hello cf:col=3", "java cf:col=2", "scala cf:col=1");
    assertThat(raw.cells("ns:dest_table")).hasSize(3);
  }

  @Test
  void countsFilesAndForgetsTheEarlierRun() throws Exception {
    run("jobs/count-file-words", "input=" + Project.path("sample-data/words"));
    assertThat(raw.cells("ns:test"))
        .containsExactly(
            "hadoop data:count=1", "hbase data:count=3", "hive data:count=4", "spark data:count=1");

    Files.writeString(folder.resolve("a.txt"), "\uFEFFhive,pig\r\n\r\n\\N\r\na\1b,pig");
    List<String> second =
        List.of(
            "\\x5CN data:count=1", "a\\x01b data:count=1", "hive data:count=1", "pig data:count=2");
    run("jobs/count-file-words", "input=" + folder);
    assertThat(raw.cells("ns:test")).isEqualTo(second);

    assertThatThrownBy(() -> run("jobs/count-file-words", "input=" + folder.resolve("mistyped")))
        .hasMessageContaining("hivebase_tmp_found");
    assertThat(raw.cells("ns:test")).isEqualTo(second);
  }

  @Test
  void countsByTheBinaryPrefixOfTheKey() throws Exception {
    run("jobs/generate-visits");
    Map<Integer, Integer> expected = new TreeMap<>();
    List<String> visits = raw.cells("data_input");
    assertThat(visits)
        .hasSize(100_000)
        .allMatch(cell -> cell.matches(".* message:page=/([abc]\\.html)?"));
    for (String cell : visits) {
      byte[] key = Bytes.toBytesBinary(cell.substring(0, cell.lastIndexOf(" message:")));
      assertThat(key).hasSize(8);
      expected.merge(Bytes.toInt(key), 1, Integer::sum);
    }
    assertThat(expected).hasSize(100).containsKeys(1, 100);

    assertThat(run("jobs/count-visits")).hasSize(10).allMatch(row -> row.endsWith("\t100000"));
    assertThat(raw.cells("data_output"))
        .isEqualTo(
            expected.entrySet().stream()
                .map(user -> binary(user.getKey()) + " message:total=" + binary(user.getValue()))
                .toList());
  }

  @Test
  void sumsPastAnyIntegerAndFailsOnAMalformedLine() throws Exception {
    Path log = folder.resolve("log");
    Files.writeString(
        log, "a b 2000000000\n\na  b\t+02000000000 \n" + "c d 999999999999999999\n".repeat(10));
    List<String> sums =
        List.of("a_b data:access=4000000000", "c_d data:access=9999999999999999990");
    run("jobs/sum-by-key", "input=" + folder);
    assertThat(raw.cells("report")).isEqualTo(sums);

    for (String malformed : List.of("a b", "a b 1 2", "a b 1.5")) {
      Files.writeString(log, "x y 1\n" + malformed);
      assertThatThrownBy(() -> run("jobs/sum-by-key", "input=" + folder))
          .hasMessageContaining("INSERT");
      assertThat(raw.cells("report")).isEqualTo(sums);
    }
  }

  @Test
  void exportsAColumnAndCellsBesideOtherFiles() throws Exception {
    Files.writeString(folder.resolve("mine"), "kept");
    raw.create("ns:export", "cf");
    raw.put(
        "ns:export",
        "1 cf:col=value1",
        "2 cf:col=value2",
        "3 cf:other=x",
        "4 cf:col=two\nlines",
        "5 cf:col=",
        "6 cf:col=\\x5CN");
    run("jobs/export-column", "output=" + folder);
    assertThat(Exports.lines(folder.resolve("column")))
        .containsExactly("", "\\x5CN", "two\\x0Alines", "value1", "value2");

    raw.create("music", "info");
    raw.put(
        "music",
        "18 info:name=old",
        "19 info:name=a\tb",
        "19 info:rhythm=slow",
        "20\\xFF info:gender=\\x5CN");
    run("jobs/export-cells", "output=" + folder);
    assertThat(Exports.lines(folder.resolve("cells"))).hasSize(4);
    run("jobs/export-cells", "output=" + folder, "qualifiers=name,gender", "start_row=19");
    assertThat(Exports.lines(folder.resolve("cells")))
        .containsExactly("19\tinfo\tname\ta\\x09b", "20\\xFF\tinfo\tgender\t\\x5CN");
    assertThat(folder.resolve("mine")).hasContent("kept");
  }

  private static String binary(int number) {
    return Bytes.toStringBinary(Bytes.toBytes(number));
  }
}
