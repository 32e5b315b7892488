package io.hivebase.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.mapping.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Finds columns that got each other's entries, since Hive pairs the two lists by position. */
final class Swaps {
  private Swaps() {}

  /** By their names: one column is named as the qualifier that another one reads. */
  static void findByName(Draft draft) {
    List<Column> columns = draft.columns();
    // For each column, the one whose entry it should have.
    List<Column> sources = new ArrayList<>(columns);
    for (Column column : columns) {
      List<Column> namesakes =
          columns.stream()
              .filter(other -> isNamedAs(column, other) && !fitsItsName(other))
              .collect(Collectors.toList());
      if (namesakes.size() == 1 && !fitsItsName(column)) {
        int holder = sources.indexOf(namesakes.get(0));
        Collections.swap(sources, column.index(), holder);
      }
    }
    List<Column> moved =
        columns.stream()
            .filter(column -> !sources.get(column.index()).equals(column))
            .collect(Collectors.toList());
    if (moved.stream().allMatch(column -> canTake(draft, column, sources.get(column.index())))) {
      report(draft, moved, column -> sources.get(column.index()));
    }
  }

  /** By their cells: a column cannot read its own, and only one exchange makes both readable. */
  static void findByCells(Draft draft) {
    List<Column> open =
        draft.columns().stream()
            .filter(column -> column.role() == Column.Role.CELL && !column.custom())
            .filter(column -> !fitsItsName(column) && !draft.sample.values(column).isEmpty())
            .collect(Collectors.toList());
    for (Column column : new ArrayList<>(open)) {
      List<Sampled> cells = draft.sample.values(column);
      boolean foreign =
          cells.stream().allMatch(cell -> cell.isText() && cell.problemFor(column.codec()) != null);
      if (foreign && open.contains(column)) {
        List<Column> partners =
            open.stream()
                .filter(other -> reads(draft, column, other) && reads(draft, other, column))
                .collect(Collectors.toList());
        if (partners.size() == 1) {
          Column partner = partners.get(0);
          report(
              draft, Arrays.asList(column, partner), one -> one.equals(column) ? partner : column);
          open.remove(partner);
          open.remove(column);
        }
      }
    }
  }

  private static void report(Draft draft, List<Column> moved, UnaryOperator<Column> source) {
    if (moved.isEmpty()) {
      return;
    }
    List<Field> corrected = new ArrayList<>();
    for (Column column : moved) {
      Field field = draft.fieldOf(column);
      Field entry = Field.of(source.apply(column));
      field.place = entry.place;
      field.storage = entry.storage;
      corrected.add(field);
    }
    Column shown =
        moved.stream()
            .filter(one -> one.role() == Column.Role.CELL)
            .findFirst()
            .orElse(moved.get(0));
    Optional<Sampled> example = draft.sample.values(shown).stream().findFirst();
    draft.findings.add(
        new Finding(
            "Swapped columns: "
                + moved.stream()
                    .map(column -> column.name() + " reads " + column.entry())
                    .collect(Collectors.joining(", "))
                + ". Hive pairs columns with entries by position, not by name.",
            example
                .map(cell -> cell + " in " + shown.entry() + ", shown as " + shown.name())
                .orElse(null),
            corrected));
  }

  private static boolean canTake(Draft draft, Column column, Column source) {
    return draft.trial(draft.fieldOf(column), source.entry()) != null;
  }

  private static boolean reads(Draft draft, Column column, Column source) {
    Column trial = draft.trial(draft.fieldOf(column), source.entry());
    return trial != null && Sampled.allRead(draft.sample.values(source), trial.codec());
  }

  private static boolean isNamedAs(Column column, Column other) {
    return other.role() == Column.Role.CELL
        && !qualifier(other).isEmpty()
        && Names.bare(column.name()).equals(qualifier(other));
  }

  /** Loosely, so that user_name over f:name is no finding beside a key column called name. */
  private static boolean fitsItsName(Column column) {
    String qualifier = qualifier(column);
    List<String> parts = Arrays.asList(column.name().toLowerCase(Locale.ROOT).split("_"));
    return column.role() == Column.Role.CELL
        && (isNamedAs(column, column) || parts.contains(qualifier));
  }

  private static String qualifier(Column column) {
    return Names.bare(new String(column.qualifier(), UTF_8));
  }
}
