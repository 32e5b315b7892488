package io.hivebase.load.input;

import static io.hivebase.load.input.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wherever a file is cut, its parts give the rows and lines that were written. */
class PartsTest {
  private static final TableMapping TABLE =
      Reading.mapping("id,one,two", "string:string:string", ":key,f:one,f:two");

  @TempDir Path folder;

  @Test
  void csvWhoseValuesLookLikeRecords() throws IOException {
    Random random = new Random(4180);
    for (int round = 0; round < 60; round++) {
      String delimiter = List.of(",", "\t", "<>").get(round % 3);
      String newline = random.nextBoolean() ? "\n" : "\r\n";
      List<String> pieces =
          List.of("\"", "\n", "\r\n", delimiter, "<", "é", " ", "abcdefghi", "\nk,a,b\n");
      StringBuilder file = new StringBuilder(String.join(delimiter, "id", "one", "two") + newline);
      List<String> rows = new ArrayList<>();
      List<String> places = new ArrayList<>();
      for (int i = 0; i < 60; i++) {
        places.add("a.csv:" + (1 + file.chars().filter(c -> c == '\n').count()));
        String[] values = {text(random, pieces), text(random, pieces)};
        file.append(random.nextInt(20) == 0 ? "\"k" + i + '"' : "k" + i);
        for (String value : values) {
          boolean plain = value.matches("[a-zé ]*") && random.nextBoolean();
          file.append(delimiter).append(plain ? value : '"' + value.replace("\"", "\"\"") + '"');
        }
        file.append(newline);
        if (random.nextInt(10) == 0) {
          file.append("\"malformed\"x").append(newline);
        }
        rows.add(row(TABLE, "k" + i, values));
      }
      Path path = Files.writeString(folder.resolve("a.csv"), file);
      Reading reading =
          Reading.of(TABLE, cutEvery(1 + random.nextInt(150)).delimiter(delimiter), path);
      assertThat(reading.rows()).as("round " + round).isEqualTo(rows);
      assertThat(reading.places()).isEqualTo(places);
      assertThat(reading.texts()).allMatch("\"malformed\"x"::equals);
    }
  }

  @Test
  void csvInWhichNoLineShowsWhetherItIsQuoted() throws IOException {
    Path path = Files.writeString(folder.resolve("a.csv"), "k,a,\"\nb\n\"\n".repeat(100));
    assertThat(Reading.of(TABLE, cutEvery(50), path).rows())
        .hasSize(100)
        .containsOnly(row(TABLE, "k", "a", "\nb\n"));
  }

  @Test
  void textAgreesWithStringSplit() throws IOException {
    Random random = new Random(9);
    List<String> pieces = List.of("\"", "a", "|", "中", "\u0008", "\u000B", "0123456789".repeat(2));
    for (int round = 0; round < 24; round++) {
      Charset charset = Charset.forName(round % 2 == 0 ? "UTF-8" : "GBK");
      String delimiter = round % 3 == 0 ? "||" : "\t";
      StringBuilder file = new StringBuilder();
      List<String> rows = new ArrayList<>();
      List<String> places = new ArrayList<>();
      for (int i = 1; i <= 80; i++) {
        String last = round < 4 && i == 40 ? "中a".repeat(100_000) : text(random, pieces);
        String line = String.join(delimiter, "k" + i, text(random, pieces), last + "z");
        file.append(line).append(i == 80 ? "" : "\n");
        String[] fields = line.split(Pattern.quote(delimiter), -1);
        if (fields.length == 3) {
          rows.add(row(TABLE, fields[0], fields[1], fields[2]));
          places.add("a.txt:" + i);
        }
      }
      Path path = Files.write(folder.resolve("a.txt"), file.toString().getBytes(charset));
      InputOptions options = cutEvery(1 + random.nextInt(300)).delimiter(delimiter);
      Reading reading = Reading.of(TABLE, options, charset, path.toString());
      assertThat(reading.rows()).as("round " + round).isEqualTo(rows);
      assertThat(reading.places()).isEqualTo(places);
    }
  }

  @Test
  void cellsFindTheirColumnsAmongMoreNamesThanAreRemembered() throws IOException {
    TableMapping table =
        Reading.mapping("k,a,m", "string:string:map<string,string>", ":key,f:1,g:");
    Random random = new Random(3);
    StringBuilder file = new StringBuilder();
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      boolean map = random.nextBoolean();
      String qualifier = map ? random.nextInt(3000) + text(random, List.of("\\x09", ":")) : "1";
      String value = text(random, List.of("v", "\\x5C", "\\x0A"));
      file.append("k" + i + (map ? "\tg" : "\tf") + (random.nextBoolean() ? ":" : "\t"));
      file.append(qualifier + "\t" + value + "\n");
      cells.add(Reading.cell(table, map ? 2 : 1, "k" + i, qualifier, value));
    }
    Path path = Files.writeString(folder.resolve("a.txt"), file);
    assertThat(Reading.of(table, cutEvery(100_000).format(Format.CELLS), path).rows())
        .isEqualTo(cells);
  }

  private static InputOptions cutEvery(int bytes) {
    InputOptions options = new InputOptions();
    options.partSize = bytes;
    return options;
  }

  private static String text(Random random, List<String> pieces) {
    StringBuilder text = new StringBuilder();
    for (int count = random.nextInt(4); count > 0; count--) {
      text.append(pieces.get(random.nextInt(pieces.size())));
    }
    return text.toString();
  }
}
