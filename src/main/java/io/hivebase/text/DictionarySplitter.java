package io.hivebase.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import io.hivebase.Utf8;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps the user's terms whole, leftmost and longest first, and hands the text between them to
 * another splitter. A term neither starts nor ends inside a word of a script that has spaces.
 */
final class DictionarySplitter implements Splitter {
  private final Splitter rest;
  private final WordOptions options;
  private final TextBuffer folded = new TextBuffer();

  /** Sorted by bytes, so the terms that share a prefix are a range. */
  private final byte[][] terms;

  /** For each byte, the first term that starts with it or with a greater one. */
  private final int[] byFirstByte = new int[257];

  DictionarySplitter(List<String> dictionary, Splitter rest, WordOptions options) {
    this.rest = rest;
    this.options = options;
    terms = new byte[dictionary.size()][];
    for (int i = 0; i < terms.length; i++) {
      byte[] term = dictionary.get(i).getBytes(UTF_8);
      copyAsCompared(term, 0, term.length);
      terms[i] = Arrays.copyOf(folded.bytes, folded.length);
    }
    Arrays.sort(terms, DictionarySplitter::compare);
    for (int b = 0; b < byFirstByte.length; b++) {
      byFirstByte[b] = firstAtLeast(b, 0, 0, terms.length);
    }
  }

  @Override
  public void split(byte[] source, int from, int to, WordList out) {
    copyAsCompared(source, from, to);
    byte[] text = folded.bytes;
    int done = 0;
    int at = 0;
    while (at < folded.length) {
      int end = endOfLongestTerm(at);
      if (end == at) {
        at++;
      } else {
        rest.split(text, done, at, out);
        int word = out.text.length;
        out.text.append(text, at, end);
        out.endWord(word);
        at = end;
        done = end;
      }
    }
    rest.split(text, done, folded.length, out);
  }

  private void copyAsCompared(byte[] source, int from, int to) {
    folded.clear();
    if (options.fold) {
      CaseFolding.append(source, from, to, options.strict, folded);
    } else {
      folded.append(source, from, to);
    }
  }

  private int endOfLongestTerm(int start) {
    byte[] text = folded.bytes;
    int low = byFirstByte[text[start] & 0xFF];
    int high = byFirstByte[(text[start] & 0xFF) + 1];
    int longest = start;
    for (int depth = 1; low < high; depth++) {
      if (terms[low].length == depth && !insideWord(start + depth)) {
        longest = start + depth;
      }
      if (start + depth == folded.length) {
        break;
      }
      int next = text[start + depth] & 0xFF;
      low = firstAtLeast(next, depth, low, high);
      high = firstAtLeast(next + 1, depth, low, high);
    }
    return longest > start && insideWord(start) ? start : longest;
  }

  private int firstAtLeast(int value, int depth, int from, int to) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (terms[middle].length <= depth || (terms[middle][depth] & 0xFF) < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean insideWord(int at) {
    if (at == 0 || at == folded.length) {
      return false;
    }
    int c = Utf8.codePointAt(folded.bytes, at, folded.length);
    int previous = startBefore(at);
    int before = classAt(previous);
    int after = classAt(at);
    return isMark(c)
        || ((before & CharClass.WORD_PART) != 0 && (after & CharClass.WORD_PART) != 0)
        || CharClass.bridges(before, after, classAt(at + Utf8.width(c)))
        || CharClass.bridges(classAt(startBefore(previous)), before, after);
  }

  private int startBefore(int position) {
    int at = position - 1;
    while (at > 0 && at > position - 4 && Utf8.isContinuation(folded.bytes[at])) {
      at--;
    }
    return at;
  }

  private int classAt(int at) {
    if (at < 0 || at >= folded.length) {
      return CharClass.SEPARATOR;
    }
    int c = Utf8.codePointAt(folded.bytes, at, folded.length);
    int kind = CharClass.of(c);
    if (kind != CharClass.COMPLEX || c == Utf8.MALFORMED || CharClass.Unicode.isUnspaced(c)) {
      return kind;
    }
    return isMark(c) || CharClass.Unicode.isLetterOrNumber(c) ? CharClass.LETTER : kind;
  }

  private static boolean isMark(int c) {
    if (c < 0x80) {
      return false;
    }
    int type = UCharacter.getType(c);
    return type == UCharacter.NON_SPACING_MARK || type == UCharacter.COMBINING_SPACING_MARK;
  }

  private static int compare(byte[] a, byte[] b) {
    for (int i = 0; i < Math.min(a.length, b.length); i++) {
      if (a[i] != b[i]) {
        return (a[i] & 0xFF) - (b[i] & 0xFF);
      }
    }
    return a.length - b.length;
  }
}
