package io.hivebase.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordTableTest {
  private final TextBuffer buffer = new TextBuffer();
  private final WordTable table = new WordTable();

  @Test
  void countsRanksAndPacksAsAMapDoes() {
    Random random = new Random(7);
    for (int round = 0; round < 60; round++) {
      table.clear();
      // ISO 8859-1 strings sort as their bytes do.
      Map<String, Long> expected = new LinkedHashMap<>();
      for (int i = random.nextInt(round % 10 == 0 ? 40_000 : 200); i > 0; i--) {
        StringBuilder word = new StringBuilder("p".repeat(random.nextInt(34)));
        random.ints(random.nextInt(6), 0, 3).forEach(c -> word.append("\0aÿ".charAt(c)));
        long count = random.nextInt(50) == 0 ? 1L << 40 : 1;
        add(word.toString(), count);
        expected.merge(word.toString(), count, Long::sum);
      }
      assertThat(entries(table, IntStream.range(0, table.size())))
          .isEqualTo(List.copyOf(expected.entrySet()));

      int k = 1 + random.nextInt(300);
      assertThat(entries(table, IntStream.of(Ranking.top(table, k))))
          .isEqualTo(
              expected.entrySet().stream()
                  .sorted(
                      Map.Entry.<String, Long>comparingByValue()
                          .reversed()
                          .thenComparing(Map.Entry.comparingByKey()))
                  .limit(k)
                  .toList());

      TextBuffer packed = new PackedCounts().pack(table);
      WordTable copy = new WordTable();
      new PackedCounts().addTo(copy, packed.bytes(), packed.length());
      assertThat(entries(copy, IntStream.range(0, copy.size())))
          .isEqualTo(List.copyOf(expected.entrySet()));
    }
  }

  @Test
  void batchesCountAsSingleWordsDo() {
    Random random = new Random(8);
    Tokenizer tokenizer = Texts.tokenizer("split=whitespace; case=keep");
    WordTable batched = new WordTable();
    for (int round = 0; round < 400; round++) {
      if (round % 7 == 0) {
        table.clear();
        batched.clear();
      }
      List<String> words =
          Stream.generate(() -> "w".repeat(random.nextInt(17)) + random.nextInt(60))
              .limit(random.nextInt(round % 2 == 0 ? 8 : 900))
              .toList();
      words.forEach(word -> add(word, 1));
      Texts.words(tokenizer, String.join(" ", words));
      batched.addAll(tokenizer.words());
      assertThat(entries(batched, IntStream.range(0, batched.size())))
          .isEqualTo(entries(table, IntStream.range(0, table.size())));
    }
  }

  /** Were these to collide, the test would make 3 * 10^10 comparisons and hit the limit. */
  @ParameterizedTest
  @CsvSource({"Aa, BB", "aaaaaaaAaaaaaaaA, aaaaaaaÁaaaaaaaÁ"})
  @Timeout(60)
  void wordsMadeToCollideAreCountedLikeAnyOthers(String zero, String one) {
    int bits = 18;
    for (int n = 0; n < 1 << bits; n++) {
      StringBuilder word = new StringBuilder();
      for (int bit = 0; bit < bits; bit++) {
        word.append((n >> bit & 1) == 0 ? zero : one);
      }
      add(word.toString(), 1);
    }
    assertThat(table.size()).isEqualTo(1 << bits);
  }

  @Test
  void startsSmallAndIsSmallAgainAfterALargeGroup() {
    long empty = table.memory();
    IntStream.range(0, 10_000).forEach(i -> add("a rather long word " + i, 1));
    table.clear();
    assertThat(empty).isLessThan(256).isEqualTo(table.memory());
    assertThat(table.indexOf(buffer, 0, buffer.length())).isEqualTo(-1);
  }

  private void add(String word, long count) {
    buffer.clear();
    buffer.append((word + "trailing").getBytes(ISO_8859_1), 0, word.length() + 8);
    table.add(buffer, 0, word.length(), count);
  }

  private List<Map.Entry<String, Long>> entries(WordTable from, IntStream numbers) {
    return numbers
        .mapToObj(entry -> {
          buffer.clear();
          from.appendWord(entry, buffer);
          String word = new String(buffer.bytes(), 0, buffer.length(), ISO_8859_1);
          return Map.entry(word, from.count(entry));
        })
        .toList();
  }
}
