package io.hivebase.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;

/** Unicode words by ICU, with its dictionaries for the scripts that have no spaces. */
final class IcuSplitter implements Splitter {
  /**
   * Unicode joins words with it, but French sets it before "!" and "?", where it would make a
   * different word of the one before. Here it separates, as the other no-break spaces do.
   */
  static final char NARROW_NO_BREAK_SPACE = '\u202F';

  private final BreakIterator breaks = BreakIterator.getWordInstance(ULocale.ROOT);
  private final boolean fold;
  private final boolean strict;

  IcuSplitter(WordOptions options) {
    fold = options.fold;
    strict = options.strict;
    // ICU treats the prolonged sound mark differently once it has met a kana mark that no
    // dictionary covers. Show it one first, so that no result depends on earlier rows.
    breaks.setText("\u309B\u309B");
    breaks.next();
  }

  @Override
  public void split(byte[] bytes, int from, int to, WordList out) {
    String text = Decoding.decode(bytes, from, to, strict).replace(NARROW_NO_BREAK_SPACE, ' ');
    if (fold) {
      // The dictionaries know only the composed forms of kana and Hangul.
      text = CaseFolding.compose(text);
    }
    breaks.setText(text);
    int start = 0;
    for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
      if (isWord(text, start, end)) {
        int word = out.text.length;
        if (fold) {
          CaseFolding.append(text, start, end, out.text);
        } else {
          out.text.append(text, start, end);
        }
        out.endWord(word);
      }
      start = end;
    }
  }

  /** ICU's own rule status would call a row of underscores a word. */
  private static boolean isWord(String text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (CharClass.Unicode.isLetterOrNumber(text.codePointAt(i))) {
        return true;
      }
    }
    return false;
  }
}
