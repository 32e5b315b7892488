package io.hivebase.load.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.load.row.RowLayout;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

class SortTest {
  private static final RowLayout ROWS =
      new RowLayout(TableMapping.fromImportTsv("t", "HBASE_ROW_KEY,f:a"), false);
  private static final KeyRanges ONE_RANGE = new KeyRanges(List.of());

  /** Keys that tie often and deep: few distinct bytes, shared prefixes, prefixes of each other. */
  private static List<byte[]> keys(Random random) {
    byte[] alphabet = new byte[1 + random.nextInt(random.nextBoolean() ? 3 : 200)];
    random.nextBytes(alphabet);
    alphabet[0] = random.nextBoolean() ? 0 : alphabet[0];
    List<byte[]> keys = new ArrayList<>(List.of(new byte[random.nextInt(60) + 1]));
    for (int i = random.nextInt(3000); i > 0; i--) {
      byte[] base = keys.get(random.nextInt(keys.size()));
      int shared = random.nextBoolean() ? base.length : random.nextInt(base.length) + 1;
      byte[] key = Arrays.copyOf(base, shared + random.nextInt(10));
      for (int at = shared; at < key.length; at++) {
        key[at] = alphabet[random.nextInt(alphabet.length)];
      }
      keys.add(key);
    }
    return keys;
  }

  private static RowBuffer buffer(List<byte[]> keys, int from, int to) {
    RowBuffer buffer = new RowBuffer();
    for (int i = from; i < to; i++) {
      buffer.add(i, keys.get(i), 0, keys.get(i).length, 0);
    }
    return buffer;
  }

  private static void assertSorted(List<byte[]> keys, List<Integer> order) {
    assertThat(order.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, keys.size()).boxed().toList());
    assertThat(order.stream().map(keys::get).toList()).isSortedAccordingTo(Arrays::compareUnsigned);
  }

  @Test
  void rangesOfSeveralBuffersComeOutInKeyOrder() throws IOException {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<byte[]> keys = keys(random);
      KeyRanges ranges = KeyRanges.choose(ROWS, keys, 1 + random.nextInt(5), List.of(), 16);
      RowList[] first = buffer(keys, 0, keys.size() / 2).split(ranges);
      RowList[] second = buffer(keys, keys.size() / 2, keys.size()).split(ranges);
      List<Integer> order = new ArrayList<>();
      for (int range = 0; range < ranges.count(); range++) {
        RowList.join(List.of(first[range], second[range]))
            .sortInto((bytes, record) -> order.add((int) Records.origin(bytes, record)));
      }
      assertSorted(keys, order);
    }
  }

  @Test
  void blocksMergeInKeyOrder() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      List<byte[]> keys = keys(random);
      List<ByteSink> blocks = new ArrayList<>();
      int runs = 1 + random.nextInt(40);
      for (int run = 0; run < runs; run++) {
        blocks.add(new ByteSink());
        buffer(keys, keys.size() * run / runs, keys.size() * (run + 1) / runs)
            .split(ONE_RANGE)[0]
            .sortInto((bytes, record) -> {
              if (random.nextInt(10) == 0) {
                blocks.add(new ByteSink());
              }
              blocks.get(blocks.size() - 1).write(bytes, record, Records.size(bytes, record));
            });
      }
      blocks.removeIf(block -> block.length() == 0);
      Collections.shuffle(blocks, random);
      blocks.sort(Comparator.comparing(b -> Records.key(b.array(), 0), Arrays::compareUnsigned));
      List<Integer> order = new ArrayList<>();
      BlockMerger merger =
          new BlockMerger((bytes, record) -> order.add((int) Records.origin(bytes, record)));
      for (ByteSink block : blocks) {
        merger.add(block.toByteArray());
      }
      merger.finish();
      assertSorted(keys, order);
    }
  }

  @Test
  void keysOfTheGreatestLengthDoNotOverflowTheStack() throws IOException {
    List<byte[]> keys = new ArrayList<>();
    for (int length = 32767; length > 0; length -= 40) {
      keys.add(new byte[length]);
    }
    List<Integer> order = new ArrayList<>();
    buffer(keys, 0, keys.size())
        .split(ONE_RANGE)[0]
        .sortInto((bytes, record) -> order.add((int) Records.origin(bytes, record)));
    assertSorted(keys, order);
  }

  @Test
  void cutsMoveToNearbyRegionsAndSpareTheOthers() {
    List<byte[]> sample = IntStream.range(0, 1000).mapToObj(Bytes::toBytes).toList();
    List<byte[]> regions = List.of(new byte[0], Bytes.toBytes(495));

    assertThat(KeyRanges.choose(ROWS, sample, 4, regions, 16).cuts())
        .map(Bytes::toInt)
        .containsExactly(250, 495, 750);
    assertThat(KeyRanges.choose(ROWS, sample, 100, List.of(), 4).cuts())
        .map(Bytes::toInt)
        .containsExactly(250, 500, 750);
  }
}
