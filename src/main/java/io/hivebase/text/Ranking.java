package io.hivebase.text;

import java.util.Comparator;
import java.util.PriorityQueue;

/** Picks the most frequent words of a table. */
public final class Ranking {
  private Ranking() {}

  /** The numbers of the best {@code k} entries: by falling count, and among equals by word. */
  public static int[] top(WordTable table, int k) {
    Comparator<Integer> worstFirst = (a, b) -> compare(table, a, b);
    PriorityQueue<Integer> best = new PriorityQueue<>(worstFirst);
    for (int entry = 0; entry < table.size(); entry++) {
      if (best.size() < k) {
        best.add(entry);
      } else if (compare(table, entry, best.element()) > 0) {
        best.remove();
        best.add(entry);
      }
    }
    int[] ranked = new int[best.size()];
    for (int rank = ranked.length - 1; rank >= 0; rank--) {
      ranked[rank] = best.remove();
    }
    return ranked;
  }

  private static int compare(WordTable table, int a, int b) {
    int byCount = Long.compare(table.count(a), table.count(b));
    return byCount != 0 ? byCount : table.compareWords(b, a);
  }
}
