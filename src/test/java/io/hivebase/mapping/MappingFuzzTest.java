package io.hivebase.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.Fuzz;
import io.hivebase.HivebaseException;
import io.hivebase.Utf8;
import io.hivebase.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MappingFuzzTest {
  private static final String ENTRIES = ", : # #b #s:b :key :timestamp .* f: \\x \\x2C \\xf -";
  private static final List<String> NAMES = List.of("k", "a", "m");

  @Test
  void aTypeReadsBackFromItsName() {
    new Fuzz(
            "< > ( ) , : ; array< map<int, struct<a: uniontype< int decimal( char( 38 39",
            "map<string,array<decimal(38,2)>>",
            "struct<a:varchar(5),b:timestamp with local time zone('UTC')>",
            "uniontype<int,binary>")
        .check(
            5000,
            text -> {
              String name = ColumnType.parse(text).toString();
              assertThat(ColumnType.parse(name)).hasToString(name);
              for (String mapping : List.of(":key,f:a", ":key#b,f:a#b", ":key,f:")) {
                Map<String, String> properties = Map.of(TableMapping.COLUMNS_MAPPING, mapping);
                try {
                  use(List.of("k", "a"), List.of(text, text), properties);
                } catch (HivebaseException refusal) {
                  assertThat(refusal).hasMessageStartingWith("Mapping entry");
                }
              }
            });
  }

  @Test
  void aMappingReadsBackFromItsEntries() {
    List<String> types = List.of("struct<a:int,b:string>", "bigint", "map<string,binary>");
    new Fuzz(ENTRIES, ":key#b,f:a\\x23#b,g:tag.*#s:b", "f:a,f:", ":key,:timestamp,f:#b:s")
        .check(
            10_000,
            text -> {
              TableMapping mapping = use(NAMES, types, Map.of(TableMapping.COLUMNS_MAPPING, text));
              TableMapping again =
                  use(NAMES, types, Map.of(TableMapping.COLUMNS_MAPPING, mapping.stockMapping()));
              assertThat(places(again)).isEqualTo(places(mapping));
            });
  }

  @Test
  void aColumnMappedByNameHasItsNameAsQualifier() {
    new Fuzz(ENTRIES, "a", "first name")
        .check(
            3000,
            name -> {
              Column column =
                  use(List.of("k", name), List.of("int", "int"), Map.of()).columns().get(1);
              assertThat(column.qualifier()).isEqualTo(name.getBytes(UTF_8));
              assertThat(column.role()).isEqualTo(Column.Role.CELL);
            });
  }

  @Test
  void importTsvColumnsPairWithTheirFields() {
    new Fuzz(
            ", : # HBASE_ROW_KEY HBASE_TS_KEY, HBASE_ f:a",
            "HBASE_ROW_KEY,f:a,g",
            "f:a:b, HBASE_ROW_KEY,HBASE_TS_KEY")
        .check(
            5000,
            text ->
                assertThat(
                        TableMapping.load(TableMapping.fromImportTsv("t", text).save()).columns())
                    .hasSize(text.split(",", -1).length));
  }

  @Test
  void anyValueOfAPropertyIsReadOrRefused() {
    for (String key : List.of("int", "decimal(4,1)", "date", "string", "struct<a:double,b:int>")) {
      new Fuzz(", \\x \\x00 . e E9 1 -", "1,2,3", "2026-01-01,2026-02-01", "a,\\xFF")
          .check(
              1000,
              text ->
                  use(
                      NAMES.subList(0, 2),
                      List.of(key, "int"),
                      Map.of(Setting.SPLITS.getKey(), text)));
    }
    new Fuzz("1 , : # \\", "1", "f", "null", "binary")
        .check(
            1000,
            text -> {
              for (String name :
                  List.of(
                      "collection.delim",
                      "escape.delim",
                      "serialization.null.format",
                      Setting.FAMILY.getKey(),
                      "hbase.put.timestamp")) {
                use(NAMES.subList(0, 2), List.of("int", "array<string>"), Map.of(name, text));
              }
            });
  }

  @Test
  void aDateFormatReadsDatesOrRefusesThem() {
    Codec dates =
        use(NAMES.subList(0, 2), List.of("int", "timestamp"), Map.of()).columns().get(1).codec();
    new Fuzz(
            "y yyyy yyyyyyyy M MMM d H h m s S a z X V p [ ] ' Q w e E n G B",
            "dd/MM/yyyy",
            "d MMM yy hh:mm a",
            "yyyyMMdd'T'HHmmss[.SSS]")
        .check(
            5000,
            pattern -> {
              FieldEncoder encoder = FieldEncoder.of(dates, new Spelling(pattern, null));
              for (String date :
                  List.of("01/02/2026", "1 Feb 26 03:04 PM", "20260201T030405", "9".repeat(30))) {
                try {
                  encoder.encode(date.getBytes(UTF_8), 0, date.length(), new ByteSink());
                } catch (BadValueException refusal) {
                  assertThat(refusal).hasMessageContaining(date);
                }
              }
            });
  }

  @Test
  void anyBytesReadBackFromTheirEscapes() {
    Random random = new Random(3);
    byte[] some = "\\x5C\t\n\0\177é北😀".getBytes(UTF_8);
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = new byte[random.nextInt(12)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = i % 2 == 0 ? some[random.nextInt(some.length)] : (byte) random.nextInt();
      }
      ByteSink text = new ByteSink();
      CellText.escape(bytes, 0, bytes.length, text);
      assertThat(Utf8.isValid(text.array(), 0, text.length())).isTrue();
      ByteSink back = new ByteSink();
      assertThat(CellText.unescape(text.array(), 0, text.length(), back)).isTrue();
      assertThat(back.toByteArray()).isEqualTo(bytes);
      assertThat(MappingEntry.unescape(text.toByteArray())).isEqualTo(bytes);
    }
  }

  @Test
  void onlyWholeEscapesAreRead() {
    new Fuzz("\\ \\x x f F g \\t \\\\", "a\\x00\\xff", "\\n")
        .check(
            5000,
            text -> {
              byte[] bytes = text.getBytes(UTF_8);
              boolean read = CellText.unescape(bytes, 0, bytes.length, new ByteSink());
              String rest = text.replaceAll("\\\\([tnr\\\\]|x\\p{XDigit}{2})", "");
              assertThat(read).isEqualTo(!rest.contains("\\"));
              if (!read) {
                throw new HivebaseException(CellText.STRAY_BACKSLASH);
              }
            });
  }

  private static TableMapping use(
      List<String> names, List<String> types, Map<String, String> properties) {
    TableMapping mapping = TableMapping.load(TableMapping.of(names, types, properties).save());
    mapping.mistakes();
    SplitPoints.of(mapping);
    return mapping;
  }

  private static List<Object> places(TableMapping mapping) {
    return mapping.columns().stream().map(column -> column.parsedEntry().place()).toList();
  }
}
