package io.hivebase.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.mapping.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds mapped families that the table lacks, and mapped columns that no sampled row has. */
final class Absences {
  private final Draft draft;
  private final Sample sample;

  private Absences(Draft draft) {
    this.draft = draft;
    sample = draft.sample;
  }

  static void find(Draft draft) {
    Absences absences = new Absences(draft);
    List<Field> hopeless = new ArrayList<>();
    int stored = 0;
    for (Column column : draft.columns()) {
      if (column.role() == Column.Role.CELL || column.role() == Column.Role.MAP) {
        stored++;
        if (!absences.findsPlaceFor(column)) {
          hopeless.add(draft.fieldOf(column));
        }
      }
    }
    // A table needs a column besides its key.
    if (hopeless.size() < stored) {
      draft.fields.removeAll(hopeless);
    }
  }

  private boolean findsPlaceFor(Column column) {
    boolean hasFamily = sample.families().contains(column.familyName());
    if (hasFamily && (sample.keys.isEmpty() || !sample.values(column).isEmpty())) {
      return true;
    }
    Field field = draft.fieldOf(column);
    String problem =
        hasFamily
            ? "No sampled row has " + field.place + ", which " + column + " reads."
            : String.format(
                "Missing family: %s is mapped to %s, but %s has only %s.",
                column,
                field.place,
                sample.table.getTableName(),
                String.join(", ", sample.families()));
    Column meant = nearest(column);
    if (meant == null) {
      String remedy = hasFamily ? "unless later rows will have it" : "or add the family in HBase";
      draft.findings.add(
          new Finding(problem, firstRow(), () -> "remove " + field.name + ", " + remedy));
      return false;
    }
    field.place = Field.of(meant).place;
    String example =
        sample.values(meant).stream()
            .findFirst()
            .map(cell -> cell + " in " + field.place)
            .orElse(null);
    draft.findings.add(new Finding(problem, example, Collections.singletonList(field)));
    return true;
  }

  /** The column, moved to the unmapped place that is spelled most like its own. */
  private @Nullable Column nearest(Column column) {
    Field field = draft.fieldOf(column);
    String spelling = field.place.substring(column.familyName().length() + 1);
    // By the slips that it takes to get there.
    NavigableMap<Integer, Set<String>> places = new TreeMap<>();
    for (String family : sample.families()) {
      int familySlips =
          family.equals(column.familyName())
              ? 0
              : Names.slips(family, column.familyName()) >= 0 ? 1 : 3;
      if (familySlips == 1 && (column.role() == Column.Role.MAP || sample.keys.isEmpty())) {
        places.computeIfAbsent(1, key -> new TreeSet<>()).add(family + ":" + spelling);
      }
      for (byte[] qualifier : sample.columns(family).keySet()) {
        int slips =
            Names.slips(new String(qualifier, UTF_8), new String(column.qualifier(), UTF_8));
        if (column.role() == Column.Role.CELL && slips >= 0 && qualifier.length > 0) {
          places
              .computeIfAbsent(familySlips + slips, key -> new TreeSet<>())
              .add(family + ":" + Hql.qualifier(qualifier));
        }
      }
    }
    return places.values().stream()
        .flatMap(Set::stream)
        .filter(place -> draft.fields.stream().noneMatch(other -> other.place.equals(place)))
        .filter(place -> draft.usesOurHandler() || !place.contains("\\x"))
        .findFirst()
        .map(place -> draft.trial(field, place + field.storage))
        .orElse(null);
  }

  private @Nullable String firstRow() {
    if (sample.keys.isEmpty()) {
      return null;
    }
    Sampled key = sample.keys.get(0);
    List<String> places = new ArrayList<>();
    for (String family : sample.families()) {
      sample.columns(family).entrySet().stream()
          .filter(column -> Arrays.equals(column.getValue().get(0).row, key.row))
          .limit(8)
          .forEach(column -> places.add(family + ":" + Hql.qualifier(column.getKey())));
    }
    return key + " has " + String.join(", ", places);
  }
}
