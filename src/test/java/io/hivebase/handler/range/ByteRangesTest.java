package io.hivebase.handler.range;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the set operations to a plain test of each key against each range. */
class ByteRangesTest {
  private static final byte[] ALPHABET = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};
  private final Random random = new Random(1);

  @Test
  void setsContainWhatTheirRangesContain() {
    for (int round = 0; round < 3000; round++) {
      List<ByteRange> a = ranges();
      List<ByteRange> b = ranges();
      ByteRanges both = ByteRanges.of(a).intersect(ByteRanges.of(b));
      ByteRanges either = ByteRanges.union(List.of(ByteRanges.of(a), ByteRanges.of(b)));
      List<byte[]> cuts =
          IntStream.range(0, 3).mapToObj(i -> key()).sorted(Arrays::compareUnsigned).toList();
      List<ByteRanges> parts = either.cutAt(cuts);
      ByteRanges widened = ByteRanges.of(a.stream().map(range -> range.widenedTo(1)).toList());
      for (int i = 0; i < 20; i++) {
        byte[] key = key();
        boolean inA = holds(a, key);
        boolean inB = holds(b, key);
        assertThat(holds(both.list(), key)).isEqualTo(inA && inB);
        assertThat(holds(either.list(), key)).isEqualTo(inA || inB);
        assertThat(parts.stream().filter(part -> holds(part.list(), key)).count())
            .isEqualTo(inA || inB ? 1 : 0);
        assertThat(!inA || holds(widened.list(), key)).isTrue();
      }
    }
  }

  @Test
  void cutsShareOutKeysMadeOfDigits() {
    List<byte[]> keys =
        IntStream.range(0, 100_000)
            .mapToObj(i -> ByteRange.ascii("user" + (3_000_000 + 7 * i)))
            .toList();
    List<byte[]> sample = new ArrayList<>(keys.subList(0, 200));
    sample.add(keys.get(keys.size() - 1));
    List<ByteRanges> parts = ByteRanges.ALL.cutAt(EvenCuts.of(sample, 8));
    assertThat(parts)
        .hasSize(8)
        .allSatisfy(part ->
            assertThat(keys.stream().filter(key -> holds(part.list(), key)).count())
                .isBetween(12_000L, 13_000L));
  }

  static boolean holds(List<ByteRange> ranges, byte[] key) {
    for (ByteRange range : ranges) {
      if (Arrays.compareUnsigned(range.start(), key) <= 0
          && (range.stop() == null || Arrays.compareUnsigned(key, range.stop()) < 0)) {
        return true;
      }
    }
    return false;
  }

  private List<ByteRange> ranges() {
    List<ByteRange> ranges = new ArrayList<>();
    for (int i = random.nextInt(5); i > 0; i--) {
      ranges.add(
          switch (random.nextInt(6)) {
            case 0 -> ByteRange.point(key());
            case 1 -> ByteRange.startingWith(key());
            case 2 -> new ByteRange(key(), null);
            default -> new ByteRange(key(), key());
          });
    }
    return ranges;
  }

  private byte[] key() {
    byte[] key = new byte[random.nextInt(4)];
    for (int i = 0; i < key.length; i++) {
      key[i] = ALPHABET[random.nextInt(ALPHABET.length)];
    }
    return key;
  }
}
