package io.hivebase.handler.range;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Guesses keys that cut a region into equal parts. It counts in the bytes that the keys are seen to
 * use, since counting in all 256 would put every key made of digits into one part.
 */
public final class EvenCuts {
  /** How many bytes after the keys' common prefix are weighed. */
  private static final int DIGITS = 8;

  private EvenCuts() {}

  /** The sample holds the region's first key first and its last key last. */
  public static List<byte[]> of(List<byte[]> sample, int parts) {
    byte[] first = sample.get(0);
    byte[] last = sample.get(sample.size() - 1);
    int common = 0;
    while (common < Math.min(first.length, last.length) && first[common] == last[common]) {
      common++;
    }
    int[] alphabet = alphabet(sample, common);
    BigInteger base = BigInteger.valueOf(alphabet.length);
    BigInteger low = number(first, common, alphabet);
    BigInteger width = number(last, common, alphabet).subtract(low);
    List<byte[]> cuts = new ArrayList<>();
    for (int part = 1; part < parts && width.signum() > 0; part++) {
      BigInteger rest =
          low.add(width.multiply(BigInteger.valueOf(part)).divide(BigInteger.valueOf(parts)));
      byte[] cut = Arrays.copyOf(first, common + DIGITS);
      for (int i = cut.length - 1; i >= common; i--) {
        cut[i] = (byte) alphabet[rest.mod(base).intValue()];
        rest = rest.divide(base);
      }
      cuts.add(cut);
    }
    return cuts;
  }

  private static int[] alphabet(List<byte[]> sample, int from) {
    boolean[] seen = new boolean[256];
    for (byte[] key : sample) {
      for (int i = from; i < key.length; i++) {
        seen[key[i] & 0xFF] = true;
      }
    }
    return IntStream.range(0, 256).filter(b -> seen[b]).toArray();
  }

  private static BigInteger number(byte[] key, int from, int[] alphabet) {
    BigInteger number = BigInteger.ZERO;
    for (int i = from; i < from + DIGITS; i++) {
      int digit = i < key.length ? Arrays.binarySearch(alphabet, key[i] & 0xFF) : 0;
      number = number.multiply(BigInteger.valueOf(alphabet.length)).add(BigInteger.valueOf(digit));
    }
    return number;
  }
}
