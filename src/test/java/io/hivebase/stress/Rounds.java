package io.hivebase.stress;

import io.hivebase.mapping.TableMapping;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rows that writers write again and again. A row follows from its number and its round, so any
 * mixture of two rounds shows. It is given as a loader's script, as HQL and as a query prints it.
 */
final class Rounds {
  static final String COLUMNS =
      "k string, round int, note string, tags map<string,string>, extra map<string,string>";
  static final String MAPPING = ":key,f:round,f:note,f:t_.*,g:";
  static final String SELECT = "SELECT k, round, note, tags, extra FROM ";

  private Rounds() {}

  static TableMapping mapping(String table) {
    return TableMapping.of(
        List.of("k", "round", "note", "tags", "extra"),
        List.of("string", "int", "string", "map<string,string>", "map<string,string>"),
        Map.of(TableMapping.COLUMNS_MAPPING, MAPPING, TableMapping.TABLE_NAME, table));
  }

  static String key(int row) {
    return "k%07d".formatted(row);
  }

  static List<String> script(IntStream rows, int round) {
    return rows.mapToObj(row ->
            "%s round=%d note%s tags/t_%d=%d extra/e%d=%d"
                .formatted(
                    key(row),
                    round,
                    (row + round) % 3 == 0 ? "" : "=n" + (row + round),
                    round % 5,
                    row,
                    round % 7,
                    row))
        .toList();
  }

  /** The same rows from a table whose column {@code i} holds their numbers. */
  static String select(int round) {
    return ("SELECT concat('k', lpad(i, 7, '0')), %1$d,"
            + " if((i + %1$d) %% 3 = 0, NULL, concat('n', i + %1$d)),"
            + " map('t_%2$d', cast(i AS string)), map('e%3$d', cast(i AS string)) FROM ")
        .formatted(round, round % 5, round % 7);
  }

  static String printed(int row, int round) {
    return "%s\t%d\t%s\t{\"t_%d\":\"%d\"}\t{\"e%d\":\"%d\"}"
        .formatted(
            key(row),
            round,
            (row + round) % 3 == 0 ? "NULL" : "n" + (row + round),
            round % 5,
            row,
            round % 7,
            row);
  }
}
