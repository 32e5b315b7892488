package io.hivebase.text;

import io.hivebase.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Unicode words, by the cheapest of three ways that gives ICU's answer: ASCII in bulk, other simple
 * alphabets and Chinese a character at a time, and ICU itself for the rest. The choice is made anew
 * between any two ASCII separators, so one hard character slows only its own word.
 */
final class UnicodeSplitter implements Splitter {
  private final WordOptions options;
  private final char[] asciiTable;
  private @Nullable HanSplitter han;
  private @Nullable IcuSplitter icu;

  UnicodeSplitter(WordOptions options) {
    this.options = options;
    asciiTable =
        ByteTables.of(b -> b < 0x80 && (CharClass.of(b) & CharClass.WORD_PART) != 0, options.fold);
  }

  @Override
  public void split(byte[] text, int from, int to, WordList out) {
    int done = from;
    while (done < to) {
      int wide = Utf8.skipAscii(text, done, to);
      if (wide == to) {
        splitAscii(text, done, to, out);
        return;
      }
      // The piece keeps the separator before it, to which a combining mark would attach.
      int start = wide;
      while (start > done && !alwaysSeparates(text[start])) {
        start--;
      }
      if (start > done) {
        splitAscii(text, done, start, out);
      }
      done = splitSimple(text, start, wide, to, out);
      if (done < 0) {
        done = wide;
        while (done < to && !alwaysSeparates(text[done])) {
          done++;
        }
        icu().split(text, start, done, out);
      }
    }
  }

  /** Not the double quote, which Hebrew writes inside words. */
  private static boolean alwaysSeparates(byte b) {
    return b >= 0 && b != '"' && CharClass.of(b) == CharClass.SEPARATOR;
  }

  private void splitAscii(byte[] text, int from, int to, WordList out) {
    int first = out.size;
    out.addRuns(text, from, to, asciiTable);
    byte[] bytes = out.text.bytes;
    int[] edges = out.edges;
    int kept = 2 * first;
    int lastEnd = -2;
    for (int edge = kept; edge < 2 * out.size; edge += 2) {
      int start = edges[edge];
      int end = edges[edge + 1];
      if (start == lastEnd + 1 && bytes[lastEnd] != ' ' && bridged(bytes, lastEnd)) {
        edges[kept - 1] = end;
      } else if (bytes[start] != '_' || !onlyUnderscores(bytes, start, end)) {
        edges[kept++] = start;
        edges[kept++] = end;
      }
      lastEnd = end;
    }
    out.size = kept / 2;
  }

  private static boolean bridged(byte[] ascii, int gap) {
    return CharClass.bridges(
        CharClass.of(ascii[gap - 1]), CharClass.of(ascii[gap]), CharClass.of(ascii[gap + 1]));
  }

  private static boolean onlyUnderscores(byte[] ascii, int from, int to) {
    for (int i = from; i < to; i++) {
      if (ascii[i] != '_') {
        return false;
      }
    }
    return true;
  }

  /**
   * Splits up to the first ASCII separator after {@code wide} and returns its position. If a
   * character needs ICU, it adds nothing and returns -1.
   */
  private int splitSimple(byte[] text, int from, int wide, int to, WordList out) {
    TextBuffer buffer = out.text;
    int oldSize = out.size;
    int start = buffer.length;
    int held = 0;
    int previous = CharClass.SEPARATOR;
    int at = from;
    while (at < to && (at <= wide || !alwaysSeparates(text[at]))) {
      int c = Utf8.codePointAt(text, at, to);
      if (isHan(c)) {
        endWord(start, held, out);
        at = splitHan(text, at, to, out);
        start = buffer.length;
        held = 0;
        previous = CharClass.SEPARATOR;
        continue;
      }
      int kind = CharClass.of(c);
      int stored = options.fold ? CaseFolding.of(c) : c;
      if (kind == CharClass.COMPLEX || stored == CaseFolding.IN_CONTEXT) {
        out.size = oldSize;
        return -1;
      }
      at += Utf8.width(c);
      if ((kind & CharClass.WORD_PART) != 0
          || (at < to
              && CharClass.bridges(previous, kind, CharClass.of(Utf8.codePointAt(text, at, to))))) {
        buffer.reserve(3);
        buffer.putCodePoint(stored);
        held |= kind;
      } else {
        endWord(start, held, out);
        start = buffer.length;
        held = 0;
      }
      previous = kind;
    }
    endWord(start, held, out);
    return at;
  }

  private static boolean isHan(int c) {
    return c >= HanSplitter.FIRST && c <= HanSplitter.LAST;
  }

  /** Splits a run of Chinese characters, which join no simple neighbour, and returns its end. */
  private int splitHan(byte[] text, int from, int to, WordList out) {
    int end = from;
    while (end < to && isHan(Utf8.codePointAt(text, end, to))) {
      end += HanSplitter.WIDTH;
    }
    if (han == null) {
      han = new HanSplitter();
    }
    han.split(text, from, end, out);
    return end;
  }

  private static void endWord(int start, int classesHeld, WordList out) {
    if ((classesHeld & (CharClass.LETTER | CharClass.DIGIT)) != 0) {
      out.endWord(start);
    }
  }

  private IcuSplitter icu() {
    if (icu == null) {
      icu = new IcuSplitter(options);
    }
    return icu;
  }
}
