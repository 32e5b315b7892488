package io.hivebase.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.mapping.TableMapping;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  private static final String INT_7 = "\\x00\\x00\\x00\\x07";
  private static final String LONG_7 = "\\x00\\x00\\x00\\x00" + INT_7;
  private static final String STOCK = "org.apache.hadoop.hive.hbase.HBaseStorageHandler";

  private final Map<String, String> properties =
      new HashMap<>(Map.of("name", "db.t", "hbase.table.name", "inspect:t", "EXTERNAL", "TRUE"));

  @Test
  void theTutorialsSwapIsFoundThoughBothColumnsRead() throws IOException {
    assertThat(
            check("name string|sex int|age int", ":key,f:age,f:sex", "li f:sex=1", "li f:age=18"))
        .isEqualTo(
            """
            Checked db.t against all of inspect:t (1 row): 1 finding.

            1. Swapped columns: sex reads f:age, age reads f:sex. Hive pairs columns with entries \
            by position, not by name.
               Sample:  row "li" has "18" in f:age, shown as sex
               Correct: sex INT, mapped f:sex; age INT, mapped f:age

            To correct the mapping:
            ALTER TABLE `db`.`t` SET TBLPROPERTIES ('hbase.columns.mapping' = ':key,f:sex,f:age');

            DROP TABLE db.t would leave the HBase table inspect:t as it is.\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          k string|a int|b int|c int => :key,f:b,f:c,f:a => r f:a=1|r f:b=1|r f:c=1 => Swapped => :key,f:a,f:b,f:c
          age int|k string => :key,f:age => r f:age=1 => Swapped => f:age,:key
          k string|n int|s string => :key,f:c1,f:c2 => r f:c1=li|r f:c2=1 => Swapped => :key,f:c2,f:c1
          k string|n int => :key,f:n => r f:n=INT => Binary cells under a text mapping (1 of 1 => :key,f:n#b
          k int|n int => :key,f:n => INT f:n=1 => Binary cells under a text mapping => :key#b,f:n
          k string|n int => :key,f:n#b => r f:n=18 => Text cells under a binary mapping => :key,f:n#s
          k string|n int => :key,f:n#b => r f:n=1234 => Text cells under a binary mapping => :key,f:n#s
          k string|b binary => :key,f:b#s => r f:b=INT => Binary cells => :key,f:b#b
          k string|m map<int,int> => :key,f: => r f:1=INT => Binary cells => :key,f:#s:b
          k string|m map<int,int> => :key,f: => r f:INT=1 => the qualifiers of column m => :key,f:#b:s
          k string|n int => :key,f:name => r f:Name=1 => No sampled row has f:name => :key,f:Name
          k string|n int => :key,f:age => r f:aeg=1|r f:x=1 => No sampled row has f:age => :key,f:aeg
          k string|n int => :key,f:age => r g:age=1 => No sampled row has f:age => :key,g:age
          k string|n int => :key,cf:age => r g:age=1 => Missing family => :key,g:age
          k string|m map<string,int> => :key,G: => r g:age=1 => Missing family => :key,g:
          """)
  void theCorrectedMappingHasNoFinding(
      String columns, String mapping, String cells, String finding, String corrected)
      throws IOException {
    String[] puts = cells.replace("INT", INT_7).split("\\|");
    assertThat(check(columns, mapping, puts))
        .contains("1 finding.", finding, "Sample:  row \"", "ALTER TABLE", "'" + corrected + "'");
    assertThat(check(columns, corrected, puts)).contains("no findings.").doesNotContain("ALTER");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          n int => f:n#b => LONG => Wrong width => n BIGINT, mapped f:n#b
          n double => f:n#b => INT => Wrong width => n FLOAT, mapped f:n#b
          n string => f:n => INT => Binary cells under a text mapping => n INT, mapped f:n#b
          n tinyint => f:n => 300 => Unreadable cells => n BIGINT, mapped f:n#s
          n date => f:n => soon => Unreadable cells => n STRING, mapped f:n#s
          """)
  void anotherTypeTakesANewTable(
      String column, String entry, String value, String finding, String corrected)
      throws IOException {
    String cell = "r f:n=" + value.replace("LONG", LONG_7).replace("INT", INT_7);
    assertThat(check("k string|" + column, ":key," + entry, cell))
        .contains(finding, "Correct: " + corrected, "CREATE EXTERNAL TABLE `db`.`t_corrected`");
  }

  @Test
  void aColumnThatNoRowHasIsLeftOutOfTheCorrection() throws IOException {
    assertThat(check("k string|a int|zip int|z int", ":key,f:a,f:zip,zz:z", "r f:a=1"))
        .contains("2 findings.", "Sample:  row \"r\" has f:a", "remove zip", "has only f, g")
        .contains("':key,f:a')");
  }

  @Test
  void soundMappingsHaveNoFindings() throws IOException {
    assertThat(
            check(
                "id string|user_id string|n int|d date|sparse smallint|m map<string,string>|ts bigint",
                ":key,f:id,f:n#b,f:d,f:s#b,g:,:timestamp",
                "r f:id=two\\x0Alines 北京",
                "r f:n=1234",
                "s f:n=" + INT_7,
                "r f:d=",
                "s f:d=\\x5CN",
                "s f:s=\\x00\\x01",
                "r g:x="))
        .contains("no findings.");
    assertThat(check("k string|a int", ":key,f:a")).contains("(0 rows): no findings.");
  }

  @Test
  void theStockHandlersOwnTrapsAreFindings() throws IOException {
    properties.put("storage_handler", STOCK);
    assertThat(
            check(
                "k string|d decimal(9,2)|b binary",
                ":key,f:d#b,f:b",
                "r f:d=\\x01\\x01\\x0F",
                "r f:b=abcd"))
        .contains("2 findings.", "reads as NULL", "say how BINARY is stored");
  }

  @Test
  void aMissingTableIsAFindingThatNamesASimilarOne() throws IOException {
    Fixtures.sample();
    properties.put("hbase.table.name", "T");
    Check check = Check.of(mapping("k string|a int", ":key,f:a"), TestHBase.connection(), 10);
    assertThat(check.foundSomething()).isTrue();
    assertThat(check.report()).contains("HBase has no T.", "if inspect:t is meant");
  }

  @Test
  void dropIsToldByHandlerAndProperties() throws IOException {
    properties.put("external.table.purge", "true");
    assertThat(check("k string|a int", ":key,f:a")).contains("would leave the HBase table");
    properties.put("storage_handler", STOCK);
    assertThat(check("k string|a int", ":key,f:a")).contains("as it is in Hive 3.1, but");
    properties.put("TRANSLATED_TO_EXTERNAL", "TRUE");
    assertThat(check("k string|a int", ":key,f:a")).contains("would delete the HBase table");
    properties.remove("TRANSLATED_TO_EXTERNAL");
    properties.remove("EXTERNAL");
    assertThat(check("k string|a int", ":key,f:a")).contains("would delete the HBase table");
    properties.remove("storage_handler");
    assertThat(check("k string|a int", ":key,f:a")).contains("would leave the HBase table");
  }

  private String check(String columns, String entries, String... cells) throws IOException {
    return Check.of(mapping(columns, entries), Fixtures.sample(cells)).report();
  }

  private TableMapping mapping(String columns, String entries) {
    properties.put(TableMapping.COLUMNS_MAPPING, entries);
    List<String[]> pairs = Stream.of(columns.split("\\|")).map(pair -> pair.split(" ")).toList();
    return TableMapping.of(
        pairs.stream().map(pair -> pair[0]).toList(),
        pairs.stream().map(pair -> pair[1]).toList(),
        properties);
  }
}
