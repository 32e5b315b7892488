package io.hivebase.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.junit.jupiter.api.Test;

/** Holds random loads, by every engine and route, against a plain model of what they mean. */
class LoadModelTest {
  private static final String[] QUALIFIERS = {"", "\\x00", "x", "y", "\\xFF"};

  private final Random random = new Random(7);
  private final Map<String, Map<String, String>> model = new TreeMap<>();

  @Test
  void theTableEqualsTheModelAfterEveryLoad() throws IOException {
    Configuration conf = TestHBase.configuration();
    conf.setInt("hivebase.load.range.bytes", 4000);
    try (Connection hbase = ConnectionFactory.createConnection(conf)) {
      LoadTable table = new LoadTable(hbase, "load_model").create(family -> family, "r3", "r6");
      for (int round = 0; round < 24; round++) {
        LoadOptions options =
            table
                .options()
                .engine(round % 5 == 1 ? Engine.MAPREDUCE : Engine.LOCAL)
                .write(round % 2 == 0 ? WriteMode.HFILES : WriteMode.PUTS)
                .cells(round % 7 >= 4)
                .replace(round == 10 || round == 19)
                .snapshot(false)
                .onDuplicate(random.nextBoolean() ? OnDuplicate.FIRST : OnDuplicate.LAST);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
          lines.add(options.cells() ? randomCell() : randomRow());
        }
        int distinct = apply(lines, options);

        LoadResult result = table.load(options, 40, lines);

        assertThat(table.cells())
            .as("round %d", round)
            .containsExactlyInAnyOrderElementsOf(cells());
        assertThat(List.of(result.read(), result.loaded(), result.duplicates()))
            .containsExactly(300L, (long) distinct, 300L - distinct);
        assertThat(table.staged()).isEmpty();

        String key = randomKey();
        table.put(key + " f:unmapped=" + round);
        row(key).put("f:unmapped", "" + round);
      }
    }
  }

  private String randomKey() {
    return "r" + random.nextInt(90) + List.of("", "\\x00", "\\x00\\xFF").get(random.nextInt(3));
  }

  private String randomCell() {
    String qualifier = QUALIFIERS[random.nextInt(QUALIFIERS.length)];
    String column = List.of("a/a", "p/p_" + qualifier, "m/" + qualifier).get(random.nextInt(3));
    return randomKey() + " " + column + (random.nextInt(4) == 0 ? "" : "=" + random.nextInt(99));
  }

  private String randomRow() {
    StringBuilder line = new StringBuilder(randomKey());
    for (String column : List.of("m", "b", "p", "a")) {
      int choice = random.nextInt(3);
      if (choice == 1) {
        line.append(' ').append(column);
      } else if (choice == 2 && column.compareTo("c") < 0) {
        line.append(' ').append(column).append('=').append("v".repeat(random.nextInt(3) * 70));
      } else if (choice == 2) {
        for (int i = QUALIFIERS.length - 1; i >= 0; i -= 1 + random.nextInt(3)) {
          line.append(column.equals("p") ? " p/p_" : " m/").append(QUALIFIERS[i]);
          line.append('=').append(random.nextInt(99));
        }
      }
    }
    return line.toString();
  }

  private Map<String, String> row(String key) {
    return model.computeIfAbsent(key, k -> new TreeMap<>());
  }

  /** Returns the number of winners. */
  private int apply(List<String> lines, LoadOptions options) {
    Map<String, String> winners = new LinkedHashMap<>();
    for (String line : lines) {
      String identity = line.split(options.cells() ? "=" : " ")[0];
      winners.merge(identity, line, (a, b) -> options.onDuplicate() == OnDuplicate.FIRST ? a : b);
    }
    if (options.replace()) {
      model.values().forEach(row -> row.keySet().removeIf(column -> !column.equals("f:unmapped")));
    }
    for (String line : winners.values()) {
      List<String> words = List.of(line.split(" "));
      apply(row(words.get(0)), words.subList(1, words.size()), options.cells());
    }
    return winners.size();
  }

  private static void apply(Map<String, String> row, List<String> words, boolean cells) {
    if (!cells) {
      for (String word : words) {
        String prefix = Map.of('a', "f:a", 'b', "f:b", 'p', "f:p_", 'm', "g:").get(word.charAt(0));
        row.keySet().removeIf(column -> column.startsWith(prefix));
      }
    }
    for (String word : words) {
      String[] sides = word.split("=", 2);
      String column = (word.startsWith("m") ? "g:" : "f:") + sides[0].replaceFirst("./", "");
      if (sides.length == 2) {
        row.put(column, sides[1]);
      } else if (cells) {
        row.remove(column);
      }
    }
    if (!cells && words.stream().noneMatch(word -> word.contains("="))) {
      if (words.contains("a") || words.contains("b")) {
        row.put(words.contains("a") ? "f:a" : "f:b", "\\x5CN");
      } else if (row.keySet().stream().allMatch("f:unmapped"::equals)) {
        row.put("f:a", "\\x5CN");
      }
    }
  }

  private List<String> cells() {
    List<String> cells = new ArrayList<>();
    model.forEach(
        (key, row) -> row.forEach((at, value) -> cells.add(key + " " + at + "=" + value)));
    return cells;
  }
}
