package io.hivebase.load.input;

import static io.hivebase.load.input.Reading.LEFT_OUT;
import static io.hivebase.load.input.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A header never becomes a row, and a row never becomes a header. */
class HeaderTest {
  private static final TableMapping USERS = strings("id,first_name,city");

  @TempDir Path folder;

  private static TableMapping strings(String names) {
    return Reading.mapping(
        names,
        names.replaceAll("[^,]+", "string").replace(',', ':'),
        ":key" + names.substring(names.indexOf(',')).replace(",", ",f:"));
  }

  private Reading read(TableMapping mapping, InputOptions options, String text) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), text.replace('/', '\n'));
    return Reading.of(mapping, options, file);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          id,First Name,city/1,a,b      > a.csv:1: in the header, "First Name" is no column (first_name?)
          Users, 2026/id,first_name,ctiy > a.csv:2: in the header, "ctiy" is no column (city?)
          id;first_name;city;addr2      > "addr2" is no column
          id,foo,bar/1,a,b              > "foo" is no column; "bar" is no column
          id,city,city                  > "city" comes twice
          first_name,city/a,b           > the key id is missing
          """)
  void aWrongHeaderListsTheNames(String text, String message) {
    assertThatThrownBy(() -> read(USERS, new InputOptions(), text))
        .hasMessageContaining(message)
        .hasMessageContaining("The names are: id, first_name, city.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          word,count  > word,5/count,7/words,1
          k,a,b       > r1,a,b/r2,b,a
          k,a,b       > x,a,b/k,y,z
          key,value   > key1,value1/key2,value2
          id,name,age > r1,name,age/r2,x,y
          """)
  void rowsThatResembleNamesAreRows(String names, String text) throws IOException {
    assertThat(read(strings(names), new InputOptions(), text).rows())
        .hasSize(text.split("/").length);
  }

  @Test
  void rowsAboveTheNamesAreNotDroppedAsTitles() throws IOException {
    String text = "a,b,c/id,first_name,city/x,y,z";
    assertThatThrownBy(() -> read(USERS, new InputOptions(), text))
        .hasMessageContaining("a.csv:2: this looks like a header, but line 1");
    assertThat(read(USERS, new InputOptions().header(true), text).places())
        .containsExactly("a.csv:3");
    assertThat(read(USERS, new InputOptions().header(false), text).rows()).hasSize(3);
  }

  @Test
  void foreignNamesAreRefusedOrSkipped() throws IOException {
    assertThatThrownBy(() -> read(USERS, new InputOptions().header(true), "nr,vorname,ort/1,a,b"))
        .hasMessageContaining("\"nr\" is no column");
    assertThat(read(USERS, new InputOptions().skipLines(1), "nr,vorname,ort/1,a,b").rows())
        .containsExactly(row(USERS, "1", "a", "b"));
  }

  @Test
  void aColumnThatTheHeaderLacksIsLeftOut() throws IOException {
    assertThat(read(USERS, new InputOptions(), "city,id/Oslo,1").rows())
        .containsExactly(row(USERS, "1", LEFT_OUT, "Oslo"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {"id,name,age>3", "HBASE_ROW_KEY,f:name,f:age>3", "user,name,age>3", "r0,name,age>1"})
  void hbaseColumnsAreNamedByTheirQualifiers(String first, int firstRow) throws IOException {
    TableMapping columns = TableMapping.fromImportTsv("t", "HBASE_ROW_KEY,f:name,f:age");
    assertThat(read(columns, new InputOptions().untyped(true), first + "//1,a,b").places().get(0))
        .isEqualTo("a.csv:" + firstRow);
  }
}
