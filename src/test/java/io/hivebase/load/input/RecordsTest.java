package io.hivebase.load.input;

import static io.hivebase.load.input.Reading.LEFT_OUT;
import static io.hivebase.load.input.Reading.cell;
import static io.hivebase.load.input.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each record becomes, and what is said about a bad one. */
class RecordsTest {
  private static final TableMapping USERS =
      Reading.mapping("id,name,age", "string:string:int", ":key,f:name,f:age");

  @TempDir Path folder;

  private Reading read(TableMapping mapping, InputOptions options, String text) throws IOException {
    return Reading.of(mapping, options, Files.writeString(folder.resolve("a.csv"), text));
  }

  @Test
  void quotingIsThatOfRfc4180() throws IOException {
    String text =
        "1,\"Smith, J\",31\n2,\"two\r\nlines\",9\n3,\"\"\"\" ,1\n4,5\" pipe,1\n9,a\rb,1\n";
    Reading reading = read(USERS, new InputOptions(), text);
    assertThat(reading.rows())
        .containsExactly(
            row(USERS, "1", "Smith, J", "31"),
            row(USERS, "2", "two\r\nlines", "9"),
            row(USERS, "3", "\"", "1"),
            row(USERS, "4", "5\" pipe", "1"),
            row(USERS, "9", "a\rb", "1"));
    assertThat(reading.places())
        .containsExactly("a.csv:1", "a.csv:2", "a.csv:4", "a.csv:5", "a.csv:6");
  }

  @Test
  void eachBadRecordIsSetAsideWithItsLineReasonAndText() throws IOException {
    String[] bad = {
      "1,\"a\nb\",4O",
      "3,\"Lee, K\"",
      "4,a,1,x",
      "5,\"a\"b,1",
      "6, \"a\",1",
      "\"7\",a\rb,1",
      ",a,1",
      "\\N,a,1",
      "8;a;1"
    };
    Reading reading = read(USERS, new InputOptions(), String.join("\n", bad) + "\n9,\"ok\",1\n");
    assertThat(reading.rows()).containsExactly(row(USERS, "9", "ok", "1"));
    assertThat(reading.texts()).containsExactly(bad);
    assertThat(reading.rejects())
        .zipSatisfy(
            List.of(
                "a.csv:1: column age (INT): cannot read \"4O\"",
                "a.csv:3: the line has 2 fields, but the table takes 3 (id, name, age)",
                "a.csv:4: the line has 4 fields",
                "a.csv:5: field 2 goes on after its closing quote",
                "a.csv:6: field 2 has spaces before its quote",
                "a.csv:7: field 2 has a carriage return outside quotes",
                "a.csv:8: the row key is empty",
                "a.csv:9: column id (STRING): the row key cannot be empty or NULL",
                "a.csv:10: the line has 1 field, but the table takes 3 (id, name, age); it holds ';'"),
            (reject, start) -> assertThat(reject).startsWith(start));
  }

  @Test
  void aQuoteThatRunsOverOtherRowsIsNeverJustAReject() {
    assertThatThrownBy(() -> read(USERS, new InputOptions(), "1,a,1\n2,\"b,2\n3,c,3\n"))
        .hasMessageContaining("a.csv:2: the quote that opens field 2 is never closed");
    assertThatThrownBy(() -> read(USERS, new InputOptions(), "1,\"a,1\n2,b,2\n3,\"c\",3\n"))
        .hasMessageContaining("a.csv:1: field 2 goes on after its closing quote")
        .hasMessageContaining("2 line(s) further on");
  }

  @Test
  void aLinePastTheLimitIsRefused() {
    String text = "1,a,1\n" + "x".repeat(Dialect.MAX_LINE + 1);
    assertThatThrownBy(() -> read(USERS, new InputOptions(), text))
        .hasMessageContaining("a.csv:2: the line is longer than the limit of 64 MB");
  }

  @Test
  void aLastRowOfTotalsIsNotLoadedUnasked() throws IOException {
    String text = "id,name,age\nTotal,Oil,1\nb,B,2\nTotal,,3\n,,\n";
    Reading reading = read(USERS, new InputOptions(), text);
    assertThat(reading.rows())
        .containsExactly(row(USERS, "Total", "Oil", "1"), row(USERS, "b", "B", "2"));
    assertThat(reading.rejects()).singleElement().asString().contains("a.csv:4:", "--totals");
    assertThat(read(USERS, new InputOptions().totals(Totals.LOAD), text).rows()).hasSize(3);
    assertThat(read(USERS, new InputOptions().totals(Totals.SKIP), text))
        .satisfies(
            skipped -> assertThat(skipped.rows()).hasSize(2),
            skipped -> assertThat(skipped.rejects()).isEmpty());
  }

  @Test
  void nullClearsOrKeeps() throws IOException {
    assertThat(read(USERS, new InputOptions(), "1,,\n2,\\N,1\n3,\\N,\n").rows())
        .containsExactly(
            row(USERS, "1", "", null), row(USERS, "2", null, "1"), row(USERS, "3", null, null));
    assertThat(read(USERS, new InputOptions().nullText(""), "1,,1\n2,\"\",\"\"\n").rows())
        .containsExactly(row(USERS, "1", null, "1"), row(USERS, "2", "", null));
    assertThat(
            read(USERS, new InputOptions().nullText("NA").keepOnNull(true), "1,NA,1\n2,b,\n")
                .rows())
        .containsExactly(row(USERS, "1", LEFT_OUT, "1"), row(USERS, "2", "b", LEFT_OUT));
  }

  @Test
  void ambiguousValuesNameTheOptionThatSettlesThem() throws IOException {
    TableMapping sales = Reading.mapping("id,day,sum", "int:date:decimal(9,3)", ":key,f:d,f:s");
    String text = "id;day;sum\n1;01/02/2026;1\n2;2026-02-01;1,234\n";
    assertThat(read(sales, new InputOptions(), text).rejects())
        .satisfiesExactly(
            date -> assertThat(date).contains("--date-format"),
            number -> assertThat(number).contains("--decimal-comma"));
    assertThat(
            read(sales, new InputOptions().dateFormat("dd/MM/yyyy").decimalComma(true), text)
                .rows())
        .containsExactly(
            row(sales, "1", "2026-02-01", "1.000"), row(sales, "2", "2026-02-01", "1.234"));
  }

  @Test
  void aStructKeyTakesAFieldEach() throws IOException {
    TableMapping text = Reading.mapping("k,v", "struct<a:string,b:int>:string", ":key,f:v");
    assertThat(read(text, new InputOptions(), "b,v,k.a\n07,x,y\n").rows())
        .containsExactly(row(text, "y\u00027", "x"));
    TableMapping binary = Reading.mapping("k,v", "struct<a:int,b:smallint>:string", ":key#b,f:v");
    assertThat(read(binary, new InputOptions(), "1,7,x\n").rows())
        .containsExactly(row(binary, "\0\0\0\1\0\7", "x"));
  }

  @Test
  void cellsAreTypedByTheColumnThatOwnsThem() throws IOException {
    TableMapping table =
        Reading.mapping("k,n,m", "string:int:map<int,string>", ":key,f:n#b,g:#b:s");
    String text =
        "key\tcolumn\tvalue\nr\tf:n\t7\t\nr\tg\t1\ta\\tb\\x5C\\\\\nr\\x00\tg:2\t\nr\tf:n\t\\N\n"
            + "r\tf:other\t1\nr\tg:x\t1\nr\tg:3\tC:\\dir\nr\tg:4\n";
    Reading reading = read(table, new InputOptions().format(Format.CELLS), text);
    assertThat(reading.rows())
        .containsExactly(
            cell(table, 1, "r", "n", "\\x00\\x00\\x00\\x07"),
            cell(table, 2, "r", "\\x00\\x00\\x00\\x01", "a\tb\\x5C\\x5C"),
            cell(table, 2, "r\\x00", "\\x00\\x00\\x00\\x02", ""),
            cell(table, 1, "r", "n", null));
    assertThat(reading.rejects())
        .satisfiesExactly(
            reject ->
                assertThat(reject).startsWith("a.csv:6: \"f:other\" is in none of the columns"),
            reject -> assertThat(reject).contains("a.csv:7: column m", "cannot read \"x\""),
            reject -> assertThat(reject).contains("a.csv:8:", "backslash"),
            reject -> assertThat(reject).startsWith("a.csv:9: the line is not a key"));
  }
}
