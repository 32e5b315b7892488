package io.hivebase.load.input;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the slot that a header's field names, or nearly names. */
final class Names {
  static final int NONE = -1;

  private static final Pattern PADDING =
      Pattern.compile("^[\\s\\h\\uFEFF]++|(?<![\\s\\h])[\\s\\h]++$");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

  private final List<Slot> slots;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> bare = new HashMap<>();

  Names(List<Slot> slots, String table) {
    this.slots = slots;
    for (int i = 0; i < slots.size(); i++) {
      for (String alias : slots.get(i).aliases) {
        // A qualifier called id beats the key's alias; one that two families have names neither.
        Integer other = exact.get(fold(alias));
        if (other == null || (other != NONE && slots.get(other).isKey())) {
          exact.put(fold(alias), i);
        } else if (!slots.get(i).isKey()) {
          exact.put(fold(alias), NONE);
        }
      }
    }
    for (int i = 0; i < slots.size(); i++) {
      exact.put(fold(slots.get(i).name), i);
    }
    exact.remove("");
    exact.forEach((name, slot) -> bare.put(strip(name), slot));
    for (int i = 0; i < slots.size(); i++) {
      // Hive's own exports put the table's name in front.
      exact.putIfAbsent(fold(table + "." + slots.get(i).name), i);
    }
  }

  static String fold(String name) {
    return PADDING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private static String strip(String name) {
    return PUNCTUATION.matcher(name).replaceAll("");
  }

  int find(String field) {
    return exact.getOrDefault(fold(field), NONE);
  }

  /** The slot whose name differs from the field in punctuation or by one slip of the finger. */
  int nearly(String field) {
    String name = strip(fold(field));
    Integer same = bare.get(name);
    if (same != null && !name.isEmpty()) {
      return same;
    }
    if (name.length() >= 3 && !hasDigit(name)) {
      for (Map.Entry<String, Integer> known : bare.entrySet()) {
        if (known.getKey().length() >= 4 && isOneSlip(name, known.getKey())) {
          return known.getValue();
        }
      }
    }
    return NONE;
  }

  static boolean hasDigit(String text) {
    return text.chars().anyMatch(Character::isDigit);
  }

  /** Whether one letter is added, dropped or changed, or two neighbours are swapped. */
  private static boolean isOneSlip(String a, String b) {
    int start = 0;
    int endA = a.length();
    int endB = b.length();
    while (start < endA && start < endB && a.charAt(start) == b.charAt(start)) {
      start++;
    }
    while (endA > start && endB > start && a.charAt(endA - 1) == b.charAt(endB - 1)) {
      endA--;
      endB--;
    }
    return Math.max(endA, endB) - start <= 1
        || (endA == endB
            && endA - start == 2
            && a.charAt(start) == b.charAt(start + 1)
            && a.charAt(start + 1) == b.charAt(start));
  }

  List<Slot> slots() {
    return slots;
  }

  @Override
  public String toString() {
    return slots.stream().map(slot -> slot.name).collect(Collectors.joining(", "));
  }
}
