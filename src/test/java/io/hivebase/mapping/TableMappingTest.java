package io.hivebase.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.Column.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableMappingTest {
  /** Columns are "name type" between semicolons, and properties are names and values in turn. */
  private static TableMapping mapping(String columns, String entries, String... more) {
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (String column : columns.split("; ")) {
      names.add(column.split(" ", 2)[0]);
      types.add(column.split(" ", 2)[1]);
    }
    Map<String, String> properties = new HashMap<>(Map.of("name", "default.T"));
    if (entries != null) {
      properties.put("hbase.columns.mapping", entries);
    }
    for (int i = 0; i < more.length; i += 2) {
      properties.put(more[i], more[i + 1]);
    }
    return TableMapping.of(names, types, properties);
  }

  private static String owner(TableMapping mapping, String family, String qualifier) {
    byte[] f = family.getBytes(UTF_8);
    byte[] q = qualifier.getBytes(UTF_8);
    Column column = mapping.owner(f, 0, f.length, q, 0, q.length);
    return column == null ? null : column.name();
  }

  @Test
  void readsEveryKindOfEntry() {
    TableMapping mapping =
        mapping(
            "a int; k string; m map<string,int>; p map<string,string>; t bigint; e string",
            " f:a#bin ,\n:key,f:#s:b,f:tag_.*,:timestamp,g:x\\x23\\x3A",
            "hbase.columns.mapping.prefix.hide",
            "true");
    assertThat(mapping.columns())
        .extracting(Column::role)
        .containsExactly(Role.CELL, Role.KEY, Role.MAP, Role.MAP, Role.TIMESTAMP, Role.CELL);
    assertThat(mapping.tableName()).isEqualTo("t");
    assertThat(mapping.families()).containsExactly("f", "g");
    assertThat(mapping.columns().get(0).codec().width()).isEqualTo(4);
    assertThat(mapping.columns().get(2).codec().binary()).isTrue();
    assertThat(mapping.columns().get(3).hiddenPrefixLength()).isEqualTo(4);
    assertThat(owner(mapping, "f", "a")).isEqualTo("a");
    assertThat(owner(mapping, "f", "ab")).isEqualTo("m");
    assertThat(owner(mapping, "f", "tag_1")).isEqualTo("p");
    assertThat(owner(mapping, "g", "x#:")).isEqualTo("e");
    assertThat(owner(mapping, "g", "x")).isNull();
    assertThat(mapping.mistakes()).isEmpty();
    assertThat(TableMapping.load(mapping.save()).properties()).isEqualTo(mapping.properties());
  }

  @Test
  void mapsByNameWithoutEntries() {
    assertThat(mapping("k int; a#b string; raw binary", null).stockMapping())
        .isEqualTo(":key,d:a\\x23b,d:raw#b");
    assertThat(mapping("k int; a string", null, "hivebase.family", "cf").families())
        .containsExactly("cf");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k string; a string; b string | :key,f:a,f:a | "f:a": it is given twice, for columns a and b
          k string; a string; b string | :key,:key,f:a | ":key": it is given twice
          k string; a string | :key,f:a,f:b | entry "f:b" has no column
          k string; a string; b string | f:a | column b has no entry
          k string; a string | :key,a | "a": it is not :key
          k string; a string | :KEY,f:a | ":KEY"
          k string; a string | :key,f:a:b | "f:a:b": a comma is missing
          k string; a string | :key,f:a#x | "f:a#x" for column a (STRING)
          k string; a string | :key,f: | needs a MAP column
          k string; a map<int,int> | :key,f:#b | #s:b
          k string; a date | :key,f:a#b | "f:a#b" for column a (DATE): date has no binary form
          k string; a string; t int | :key,f:a,:timestamp | BIGINT or TIMESTAMP
          k string | :key | map a column besides the key
          k struct<a:string,b:int>; v int | :key#b,f:v | field a (string) varies in length
          k string; a array<array<array<array<array<array<array<array<int>>>>>>>> | f:a | too deeply
          """)
  void refusesWhatCannotWork(String columns, String entries, String message) {
    assertThatThrownBy(() -> mapping(columns, entries))
        .isInstanceOf(HivebaseException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k string; a string | :key,f: a | "f: a" for column a (STRING): the space
          k string; m map<string,int> | :key,f:t[a-z]g_.* | not a regular expression
          k string; b binary | :key,f:b | #b for raw bytes or #s for base64
          k binary; v int | :key,f:v | #b for raw bytes
          k string; m map<string,binary> | :key,f: | #s:b
          a string; b string; k string | f:a,f:b | Write :key where the key column is
          """)
  void findsMistakesThatHiveAccepts(String columns, String entries, String message) {
    assertThat(mapping(columns, entries).mistakes()).singleElement().asString().contains(message);
  }

  @Test
  void aTableOfHivesHandlerKeepsThatHandlersMeaning() {
    TableMapping mapping =
        mapping(
            "k struct<a:int,b:int>; v string",
            ":key#b,f:\\x41",
            "storage_handler",
            "org.apache.hadoop.hive.hbase.HBaseStorageHandler");
    assertThat(mapping.key().codec().binary()).isFalse();
    assertThat(owner(mapping, "f", "\\x41")).isEqualTo("v");
  }

  @Test
  void rawBytesKeepTheNullSequenceUnlessNothingElseCanMarkARow() {
    byte[] sequence = "\\N".getBytes(UTF_8);
    TableMapping both = mapping("k string; b binary; n int", ":key,f:b#b,f:n");
    assertThat(both.key().codec().decode(sequence, 0, 2, new Value())).isTrue();
    assertThat(both.columns().get(1).codec().decode(sequence, 0, 2, new Value())).isTrue();
    assertThat(both.columns())
        .extracting(Column::nullCell)
        .containsExactly(null, null, new byte[0]);
    Column alone = mapping("k string; b binary", ":key,f:b#b").columns().get(1);
    assertThat(alone.nullCell()).isEqualTo(sequence);
    assertThat(alone.codec().decode(sequence, 0, 2, new Value())).isFalse();
  }

  @Test
  void namesTheRowTheColumnAndTheRemedyOfAnUnreadableCell() {
    Column column = mapping("k string; age int", ":key,f:age").columns().get(1);
    assertThatThrownBy(() -> column.codec().decode(new byte[4], 0, 4, new Value()))
        .isInstanceOfSatisfying(
            BadValueException.class,
            e ->
                assertThat(column.unreadable(new byte[] {'r'}, 0, 1, e))
                    .hasMessageContainingAll("\"r\"", "age (INT)", "#b", "hivebase.unreadable"));
  }

  @Test
  void readsImportTsvColumns() {
    TableMapping mapping =
        TableMapping.fromImportTsv("ns:T", "f:a#b:c,HBASE_ROW_KEY,g,HBASE_TS_KEY");
    TableMapping again = TableMapping.load(mapping.save());
    assertThat(again.tableName()).isEqualTo("ns:T");
    assertThat(again.key().index()).isEqualTo(1);
    assertThat(again.timestamp().index()).isEqualTo(3);
    assertThat(owner(again, "f", "a#b:c")).isEqualTo("f:a#b:c");
    assertThat(owner(again, "g", "")).isEqualTo("g");
    assertThatThrownBy(() -> TableMapping.fromImportTsv("t", "f:a"))
        .hasMessageContaining("HBASE_ROW_KEY");
    assertThatThrownBy(() -> TableMapping.fromImportTsv("t", "HBASE_ROW_KEY,HBASE_CELL_TTL"))
        .hasMessageContaining("\"HBASE_CELL_TTL\"");
  }

  @Test
  void printsTypesAsHiveDoes() {
    String type = "map<char(3),struct<a:decimal(10,2),b c:array<timestamp with local time zone>>>";
    assertThat(ColumnType.parse(type)).hasToString(type);
    assertThatThrownBy(() -> ColumnType.parse("array<void>")).hasMessageContaining("array<void>");
  }
}
