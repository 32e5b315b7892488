package io.hivebase.text;

import com.ibm.icu.impl.ICUBinary;
import com.ibm.icu.util.BytesTrie;
import com.ibm.icu.util.CharsTrie;
import io.hivebase.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Cuts a run of common Chinese characters into the words of least total cost in ICU's dictionary.
 * These are ICU's own words, found without the strings and arrays that ICU makes for every run.
 */
final class HanSplitter implements Splitter {
  static final int FIRST = 0x4E00;
  static final int LAST = 0x9FFF;

  /** The UTF-8 bytes of each such character. */
  static final int WIDTH = 3;

  private static final int LONGEST_WORD = 20;
  private static final int COST_OF_UNKNOWN = 255;
  private static final String DICTIONARY = loadDictionary();

  private final CharsTrie trie = new CharsTrie(DICTIONARY, 0);

  /** The trie's first step searches thousands of branches, so its outcomes are kept. */
  private final Start[] starts = new Start[LAST - FIRST + 1];

  private char[] run = {};

  /** For each position, the least cost of reaching it, and where the last word then starts. */
  private int[] cost = {};

  private int[] lastWord = {};

  @Override
  public void split(byte[] text, int from, int to, WordList out) {
    int length = (to - from) / WIDTH;
    if (length >= run.length) {
      run = new char[2 * length + 1];
      cost = new int[run.length];
      lastWord = new int[run.length];
    }
    for (int i = 0; i < length; i++) {
      run[i] = (char) Utf8.codePointAt(text, from + WIDTH * i, to);
    }
    Arrays.fill(cost, 1, length + 1, Integer.MAX_VALUE);
    for (int start = 0; start < length; start++) {
      offerWordsAt(start, Math.min(length, start + LONGEST_WORD));
    }
    int words = 0;
    for (int end = length; end > 0; end = lastWord[end]) {
      words++;
    }
    int base = out.text.length;
    out.text.append(text, from, to);
    int word = out.extend(words);
    for (int end = length; end > 0; end = lastWord[end]) {
      out.set(--word, base + WIDTH * lastWord[end], base + WIDTH * end);
    }
  }

  private void offerWordsAt(int start, int limit) {
    Start first = starts[run[start] - FIRST];
    if (first == null) {
      first = new Start(trie, run[start]);
      starts[run[start] - FIRST] = first;
    }
    offer(start, start + 1, first.cost);
    boolean more = first.goesOn;
    if (more) {
      trie.resetToState64(first.state);
    }
    for (int at = start + 1; more && at < limit; at++) {
      BytesTrie.Result step = trie.next(run[at]);
      if (step.hasValue()) {
        offer(start, at + 1, trie.getValue());
      }
      more = step.hasNext();
    }
  }

  private void offer(int start, int end, int wordCost) {
    if (cost[start] + wordCost < cost[end]) {
      cost[end] = cost[start] + wordCost;
      lastWord[end] = start;
    }
  }

  /** After ICU's usual header come offsets: the trie's start first, and its end fourth. */
  private static String loadDictionary() {
    ByteBuffer file = ICUBinary.getRequiredData("brkitr/cjdict.dict");
    try {
      ICUBinary.readHeader(file, 0x44696374 /* "Dict" */, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int start = file.getInt(file.position());
    int end = file.getInt(file.position() + 3 * Integer.BYTES);
    ICUBinary.skipBytes(file, start);
    return ICUBinary.getString(file, (end - start) / Character.BYTES, 0);
  }

  /** The trie after one character. */
  private static final class Start {
    final int cost;
    final boolean goesOn;
    final long state;

    Start(CharsTrie trie, char c) {
      BytesTrie.Result step = trie.first(c);
      cost = step.hasValue() ? trie.getValue() : COST_OF_UNKNOWN;
      goesOn = step.hasNext();
      state = trie.getState64();
    }
  }
}
