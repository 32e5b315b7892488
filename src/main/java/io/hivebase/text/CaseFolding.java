package io.hivebase.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import io.hivebase.Utf8;

/**
 * Unicode's canonical caseless form: full case folding, with accents composed. It comes from the
 * bundled ICU, so neither the host's locale nor its Java version has a say.
 */
final class CaseFolding {
  /** The character folds to several, or may combine with the one before it. */
  static final int IN_CONTEXT = 0xFFFF;

  /** Filled as characters are met; threads that race store the same value. */
  private static final char[] KNOWN = new char[0x10000];

  private CaseFolding() {}

  /** The folded character, or {@link #IN_CONTEXT}. */
  static int of(int c) {
    if (c >>> 7 == 0) {
      return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }
    if (c >>> 16 != 0) {
      return IN_CONTEXT;
    }
    char known = KNOWN[c];
    if (known == 0) {
      known = lookUp((char) c);
      KNOWN[c] = known;
    }
    return known;
  }

  /** Appends the folded form of a range, which may lie in the same buffer. */
  static void append(byte[] text, int from, int to, boolean strict, TextBuffer out) {
    int start = out.length;
    out.reserve(2L * (to - from));
    int at = from;
    while (at < to) {
      int c = Utf8.codePointAt(text, at, to);
      int folded = of(c);
      if (folded == IN_CONTEXT) {
        out.length = start;
        String whole = fold(Decoding.decode(text, from, to, strict));
        out.append(whole, 0, whole.length());
        return;
      }
      out.putCodePoint(folded);
      at += Utf8.width(c);
    }
  }

  /** Appends the folded form of a part of a string. */
  static void append(String text, int from, int to, TextBuffer out) {
    int start = out.length;
    out.reserve(3L * (to - from));
    for (int i = from; i < to; i++) {
      int folded = of(text.charAt(i));
      if (folded == IN_CONTEXT) {
        out.length = start;
        String whole = fold(text.substring(from, to));
        out.append(whole, 0, whole.length());
        return;
      }
      out.putCodePoint(folded);
    }
  }

  static String compose(String text) {
    return Normalizer2.getNFCInstance().normalize(text);
  }

  private static String fold(String text) {
    String decomposed = Normalizer2.getNFDInstance().normalize(text);
    return compose(UCharacter.foldCase(decomposed, UCharacter.FOLD_CASE_DEFAULT));
  }

  private static char lookUp(char c) {
    Normalizer2 nfc = Normalizer2.getNFCInstance();
    String alone = String.valueOf(c);
    if (Character.isSurrogate(c) || !nfc.hasBoundaryBefore(c) || !nfc.isNormalized(alone)) {
      return IN_CONTEXT;
    }
    String folded = fold(alone);
    return folded.length() == 1 && nfc.hasBoundaryBefore(folded.charAt(0))
        ? folded.charAt(0)
        : (char) IN_CONTEXT;
  }
}
