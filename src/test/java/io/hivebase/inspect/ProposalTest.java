package io.hivebase.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProposalTest {
  @Test
  void namedQualifiersBecomeColumnsAndAnEmptyFamilyAMap() throws IOException {
    Sample sample =
        Fixtures.sample("a f:age=\\x00\\x00\\x00\\x12", "a f:First-Name=Li", "b f:first name=3");
    assertThat(Proposal.statement(sample, "db.t"))
        .isEqualTo(
            """
            -- Proposed from all of inspect:t (2 rows).
            CREATE EXTERNAL TABLE `db`.`t` (
              `rowkey` STRING,
              `first_name` STRING,
              `age` INT,
              `first_name_2` BIGINT,
              -- g: no sampled cell has a value, so the type is unknown
              `g` MAP<STRING,STRING>
            )
            STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
            WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:First-Name,f:age#b,f:first name,g:')
            TBLPROPERTIES ('hbase.table.name' = 'inspect:t');\
            """);
  }

  @Test
  void qualifiersThatAreDataBecomeMaps() throws IOException {
    String[] cells =
        IntStream.range(0, 30)
            .boxed()
            .flatMap(i ->
                Stream.of(
                    "r%d f:name=n".formatted(i),
                    "r%d f:tag_%d=%d".formatted(i, i, i),
                    "r%d g:\\x00\\x00\\x00\\x%02X=\\x00\\x07".formatted(i, i % 3)))
            .toArray(String[]::new);
    assertThat(Proposal.statement(Fixtures.sample(cells), "t"))
        .contains("`name` STRING", "`tag` MAP<STRING,BIGINT>", "`g` MAP<INT,SMALLINT>")
        .contains("-- tag: a map, since its 30 qualifiers", "':key,f:name,f:tag_.*,g:#b:b'");
  }

  @Test
  void aQualifierOfTwoFamiliesIsNamedWithItsFamily() throws IOException {
    assertThat(Proposal.statement(Fixtures.sample("a f:x=1", "a g:x=1", "a g:rowkey=1"), "t"))
        .contains("`f_x` BIGINT", "`g_x` BIGINT", "`rowkey_2` BIGINT");
  }
}
