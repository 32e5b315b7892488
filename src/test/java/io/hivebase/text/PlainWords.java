package io.hivebase.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The reference for the fast paths: whole strings through ICU, an object for every word. */
public final class PlainWords {
  private final BreakIterator breaks = BreakIterator.getWordInstance(ULocale.ROOT);

  public List<String> unicode(String line, boolean fold) {
    String spaced = line.replace('\u202F', ' ');
    String text = fold ? Normalizer2.getNFCInstance().normalize(spaced) : spaced;
    List<String> words = new ArrayList<>();
    breaks.setText(text);
    for (int start = 0, end = breaks.next();
        end != BreakIterator.DONE;
        start = end, end = breaks.next()) {
      String segment = text.substring(start, end);
      if (segment.codePoints().anyMatch(PlainWords::makesWord)) {
        words.add(fold ? fold(segment) : segment);
      }
    }
    return words;
  }

  static List<String> between(String line, String separatorRegex, boolean fold) {
    return Arrays.stream(line.split(separatorRegex))
        .filter(word -> !word.isEmpty())
        .map(word -> fold ? fold(word) : word)
        .toList();
  }

  private static boolean makesWord(int c) {
    return (UCharacter.isLetterOrDigit(c) || UCharacter.getType(c) == UCharacter.LETTER_NUMBER)
        && !UCharacter.hasBinaryProperty(c, UProperty.GRAPHEME_EXTEND);
  }

  private static String fold(String word) {
    String decomposed = Normalizer2.getNFDInstance().normalize(word);
    return Normalizer2.getNFCInstance().normalize(UCharacter.foldCase(decomposed, true));
  }
}
