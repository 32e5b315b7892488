package io.hivebase.text;

import java.util.function.IntPredicate;

/** Makes the tables that {@link WordList#addRuns} reads. */
final class ByteTables {
  private ByteTables() {}

  /** A table that folds ASCII if asked, and leaves all other bytes as they are. */
  static char[] of(IntPredicate inWord, boolean fold) {
    char[] table = new char[256];
    for (int b = 0; b < table.length; b++) {
      int stored = fold && b < 0x80 ? CaseFolding.of(b) : b;
      table[b] = (char) (inWord.test(b) ? stored | WordList.IN_WORD : stored);
    }
    return table;
  }
}
