package io.hivebase.load.input;

import static io.hivebase.load.input.Reading.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a file was saved, it gives the clean file's rows. */
class FileFormsTest {
  private static final TableMapping USERS =
      Reading.mapping("id,name,age", "string:string:int", ":key,f:name,f:age");
  private static final String CLEAN = "id,name,age\nu1,张三,30\nu2,Bo,\n";

  @TempDir Path folder;

  private static List<String> clean() throws IOException {
    return List.of(row(USERS, "u1", "张三", "30"), row(USERS, "u2", "Bo", null));
  }

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static void assertClean(Reading reading) throws IOException {
    assertThat(reading.rejects()).isEmpty();
    assertThat(reading.rows()).isEqualTo(clean());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "u1,张三,30\nu2,Bo,",
        "\uFEFFu1,张三,30\r\nu2,Bo,\\N\r\n",
        "\uFEFF\"id\",\"name\",\"age\"\r\n\"u1\",\"张三\",\"30\"\r\n\"u2\",\"Bo\",\"\"",
        "id,name,age\ru1,张三,30\r\"u2\",Bo,\r",
        "\n\nid,name,age,,\n,,,,\nu1,张三, 30 ,,\n  \n\"\",\"\"\nu2,Bo,,\n\n",
        " AGE , Name ,\u00A0id\n30,张三,u1\n,Bo,u2\n",
        "id;name;age\nu1;张三;30\nu2;Bo;\n",
        "id\tname\tage\nu1\t张三\t30\n\"u2\"\t\"Bo\"\t\n",
        "id, name, age\nu1, \"张三\", 30\nu2, Bo, \n",
        "id,name,age\r\r\n\"u1\",张三,\"30\"\r\r\n\"u2\",Bo,\r\r\n",
        "age,id,name\r\r\n30,u1,张三\r\r\n,u2,Bo\r\r\n",
        "id|name|age\nu1|张三|30\nu2|Bo|\n",
        "sep=;\nid;name;age\nu1;张三;30\nu2;Bo;\n",
        "Our \"best\" users,,\nExported:,2026-01-02,\n\nid,name,age\nu1,张三,30\nu2,Bo,\n",
        "users.id,users.name,users.age\nu1,张三,+030\nu2,Bo,\n",
        ",id,name,age\n,u1,张三,30\n,u2,Bo,\n",
        "id,name,age\nu1,张三,30\n\uFEFFid,name,age\nu2,Bo,\n",
      })
  void aCsvFileGivesTheSameRows(String text) throws IOException {
    assertClean(Reading.of(USERS, new InputOptions(), file("users.CSV", text)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "u1\t张三\t30\nu2\tBo\t\n",
        "id,name,age\nu1,\"张三\",30\nu2,Bo,\n",
        "\"id\"\t\"name\"\t\"age\"\n\"u1\"\t张三\t30\nu2\tBo\t\n"
      })
  void anotherNameMeansTextUnlessTheHeaderIsCsv(String text) throws IOException {
    assertClean(Reading.of(USERS, new InputOptions(), file("users.txt", text)));
  }

  @Test
  void textKeepsQuotesAndTheFormatBeatsTheName() throws IOException {
    Path file = file("users.csv", "u1\t\"a\t1\nu2\t\"b\"\rc\t2\n");
    assertThat(Reading.of(USERS, new InputOptions().format(Format.TEXT), file).rows())
        .containsExactly(row(USERS, "u1", "\"a", "1"), row(USERS, "u2", "\"b\"\rc", "2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\t=\t", "\\001=\u0001", "\\x1F=\u001F", "||=||", "\\t~=\t~", "，=，"})
  void delimitersAsPeopleTypeThem(String pair) throws IOException {
    String real = pair.split("=")[1];
    InputOptions options = new InputOptions().delimiter(pair.split("=")[0]);
    assertClean(Reading.of(USERS, options, file("a.txt", CLEAN.replace(",", real))));
    Path quoted = file("a.csv", "u1,\"a,b\",1\n".replace(",", real));
    assertThat(Reading.of(USERS, options, quoted).rows())
        .containsExactly(row(USERS, "u1", "a" + real + "b", "1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"GBK", "GB18030", "Shift_JIS", "UTF-16LE", "ISO-2022-JP"})
  void anyCharset(String name) throws IOException {
    Charset charset = Charset.forName(name);
    Path file = Files.write(folder.resolve("a.csv"), CLEAN.replace('张', '張').getBytes(charset));
    assertThat(Reading.of(USERS, new InputOptions(), charset, file.toString()).rows())
        .containsExactly(row(USERS, "u1", "張三", "30"), row(USERS, "u2", "Bo", null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void utf16NeedsAMarkOrTheOption(String name) throws IOException {
    Path file = Files.write(folder.resolve("a.csv"), ("\uFEFF" + CLEAN).getBytes(name));
    assertClean(Reading.of(USERS, new InputOptions(), file));
    Files.write(file, CLEAN.getBytes(name));
    assertThatThrownBy(() -> Reading.of(USERS, new InputOptions(), file))
        .hasMessageContaining("--encoding " + name);
  }

  @Test
  void invalidBytesNameTheLineAndTheOption() throws IOException {
    byte[] bytes = "u1,a,1\nu2,#,2\nu3,\"#\",3\nu4,d,4\n".getBytes(UTF_8);
    bytes[10] = bytes[18] = (byte) 0xFF;
    Path file = Files.write(folder.resolve("a.csv"), bytes);
    for (Charset charset : List.of(UTF_8, Charset.forName("GBK"))) {
      Reading reading = Reading.of(USERS, new InputOptions(), charset, file.toString());
      assertThat(reading.places()).containsExactly("a.csv:1", "a.csv:4");
      assertThat(reading.rejects()).hasSize(2).allMatch(reason -> reason.contains("--encoding"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "deflate", "snappy"})
  void compressedWholeJoinedOrCutShort(String extension) throws IOException {
    Path file = folder.resolve("a.csv." + extension);
    try (OutputStream out =
        new CompressionCodecFactory(Reading.CONF)
            .getCodec(new org.apache.hadoop.fs.Path(file.toUri()))
            .createOutputStream(Files.newOutputStream(file))) {
      out.write("u1,张三,30\nu2,Bo,\n".getBytes(UTF_8));
    }
    assertClean(Reading.of(USERS, new InputOptions(), file));

    byte[] whole = Files.readAllBytes(file);
    Files.write(file, whole, StandardOpenOption.APPEND);
    assertThat(Reading.of(USERS, new InputOptions(), file).rows()).hasSize(4);
    Files.write(file, Arrays.copyOf(whole, whole.length - 12));
    assertThatThrownBy(() -> Reading.of(USERS, new InputOptions(), file))
        .hasMessageStartingWith("Cannot read " + file);
  }

  @Test
  void foldersAndGlobsGiveEachFileOnceWithItsOwnHeader() throws IOException {
    Path odd = file("in/a [1] 50%: é.csv", "age;id;name\n30;u1;张三\n");
    file("in/deeper/b.csv", "id,name,age\nu2,Bo,\n");
    file("in/empty.csv", "");
    file("in/_SUCCESS", "junk");
    file("in/.b.csv.crc", "junk");
    assertClean(Reading.of(USERS, new InputOptions(), folder.resolve("in")));
    assertClean(
        Reading.of(
            USERS, new InputOptions(), UTF_8, odd.toString(), folder + "/in/d*/?.csv", "" + odd));
    assertThatThrownBy(() -> Reading.of(USERS, new InputOptions(), folder.resolve("in/*.tsv")))
        .hasMessageEndingWith("*.tsv: no such file or folder.");
  }

  @Test
  void aFileThatGrowsMeanwhileFailsTheLoad() throws IOException {
    Path file = file("a.csv", "id,name,age\n");
    FileSource source =
        new FileSource(
            InputFiles.list(Reading.CONF, List.of("" + file), UTF_8), USERS, new InputOptions());
    Files.writeString(file, CLEAN);
    assertThatThrownBy(() -> source.read(0, null))
        .hasMessageContaining("changed while it was read");
  }
}
