package io.hivebase.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacter.LineBreak;
import com.ibm.icu.lang.UCharacter.WordBreak;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.lang.UScript;

/**
 * The part that a character plays in Unicode's word rules (UAX #29), for the characters whose part
 * is simple. All others are {@link #COMPLEX}, and left to ICU.
 */
final class CharClass {
  static final int LETTER = 1;
  static final int DIGIT = 2;

  /** Such as the underscore: part of a word, but no word alone. */
  static final int CONNECTOR = 4;

  static final int WORD_PART = LETTER | DIGIT | CONNECTOR;

  /** Stays in a word between two letters, as in "don't". */
  static final int BETWEEN_LETTERS = LETTER << 3;

  /** Stays in a word between two digits, as in "3.14". */
  static final int BETWEEN_DIGITS = DIGIT << 3;

  static final int SEPARATOR = 32;
  static final int COMPLEX = 64;

  /** Filled as characters are met; threads that race store the same value. */
  private static final byte[] KNOWN = new byte[0x10000];

  static {
    // Spelled out so that ASCII text never pays for loading ICU.
    for (int c = 0; c < 0x80; c++) {
      KNOWN[c] = (byte) (Character.isLetter(c) ? LETTER : Character.isDigit(c) ? DIGIT : SEPARATOR);
    }
    KNOWN['_'] = CONNECTOR;
    KNOWN[':'] = BETWEEN_LETTERS;
    KNOWN[','] = BETWEEN_DIGITS;
    KNOWN[';'] = BETWEEN_DIGITS;
    KNOWN['.'] = BETWEEN_LETTERS | BETWEEN_DIGITS;
    KNOWN['\''] = BETWEEN_LETTERS | BETWEEN_DIGITS;
  }

  private CharClass() {}

  static int of(int c) {
    if (c >>> 16 != 0) {
      return COMPLEX;
    }
    int known = KNOWN[c];
    if (known == 0) {
      known = Unicode.classify(c);
      KNOWN[c] = (byte) known;
    }
    return known;
  }

  /** Whether three neighbours, given by class, stay in one word because of the middle one. */
  static boolean bridges(int before, int middle, int after) {
    return (before & after & (middle >> 3) & (LETTER | DIGIT)) != 0;
  }

  /** Questions for ICU's character properties. */
  static final class Unicode {
    private Unicode() {}

    /** Whether the character makes a word of the segment that holds it. */
    static boolean isLetterOrNumber(int c) {
      // The two half-width sound marks are letters by category, but attach even to a space.
      return (UCharacter.isLetterOrDigit(c) && c != 0xFF9E && c != 0xFF9F)
          || UCharacter.getType(c) == UCharacter.LETTER_NUMBER;
    }

    /** Whether the character's script has no spaces between words. */
    static boolean isUnspaced(int c) {
      int script = UScript.getScript(c);
      return script == UScript.HAN
          || script == UScript.HIRAGANA
          || script == UScript.KATAKANA
          || c == 0x30FC
          || UCharacter.getIntPropertyValue(c, UProperty.LINE_BREAK) == LineBreak.COMPLEX_CONTEXT;
    }

    private static int classify(int c) {
      if (isUnspaced(c) || UScript.getScript(c) == UScript.HANGUL) {
        return COMPLEX;
      }
      switch (UCharacter.getIntPropertyValue(c, UProperty.WORD_BREAK)) {
        case WordBreak.ALETTER:
          return isLetterOrNumber(c) ? LETTER : COMPLEX;
        case WordBreak.NUMERIC:
          return isLetterOrNumber(c) ? DIGIT : COMPLEX;
        case WordBreak.EXTENDNUMLET:
          return c == IcuSplitter.NARROW_NO_BREAK_SPACE ? COMPLEX : CONNECTOR;
        case WordBreak.MIDLETTER:
          return BETWEEN_LETTERS;
        case WordBreak.MIDNUM:
          return BETWEEN_DIGITS;
        case WordBreak.MIDNUMLET:
          return BETWEEN_LETTERS | BETWEEN_DIGITS;
        case WordBreak.OTHER:
        case WordBreak.NEWLINE:
        case WordBreak.WSEGSPACE:
          return isLetterOrNumber(c) ? COMPLEX : SEPARATOR;
        default:
          return COMPLEX;
      }
    }
  }
}
