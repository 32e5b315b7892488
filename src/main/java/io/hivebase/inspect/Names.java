package io.hivebase.inspect;

import java.util.Locale;

/** Compares the names of columns, qualifiers, families and tables. */
final class Names {
  private Names() {}

  /** The name without case and punctuation, so that firstName and first_name are one. */
  static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{Nd}]", "");
  }

  /** The edits between two names if they are few enough for a slip of the hand, or else -1. */
  static int slips(String first, String second) {
    String a = bare(first);
    String b = bare(second);
    int allowed = Math.min(2, Math.min(a.length(), b.length()) / 3);
    if (Math.abs(a.length() - b.length()) > allowed || a.length() > 100) {
      return a.equals(b) ? 0 : -1;
    }
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        edits[i][j] = i == 0 || j == 0 ? i + j : cheapest(edits, a, i, b, j);
      }
    }
    return edits[a.length()][b.length()] <= allowed ? edits[a.length()][b.length()] : -1;
  }

  private static int cheapest(int[][] edits, String a, int i, String b, int j) {
    int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
    int best = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
    boolean turned =
        i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1);
    return turned ? Math.min(best, edits[i - 2][j - 2] + 1) : best;
  }
}
