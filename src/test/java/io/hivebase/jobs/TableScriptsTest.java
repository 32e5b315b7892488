package io.hivebase.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TableScriptsTest extends ShippedScripts {
  @Test
  void aManagedTableShowsWritesOfBothSidesAndGoesWithDrop() throws Exception {
    run("tables/managed");
    raw.put("hht", "goudan data:sex=1", "goudan data:age=18", "shanjige data:sex=3");
    shell.execute("INSERT INTO hht VALUES ('cuihua', 2, 13)");

    assertThat(run("tables/show", "table=hht"))
        .containsExactly("cuihua\t2\t13", "goudan\t1\t18", "shanjige\t3\tNULL");
    assertThat(shell.executeQuery("SELECT name FROM hht WHERE age IS NULL"))
        .containsExactly("shanjige");
    assertThat(raw.cells("hht")).startsWith("cuihua data:age=13", "cuihua data:sex=2");

    assertThatThrownBy(() -> run("tables/managed")).hasMessageContaining("already exists");
    assertThat(raw.cells("hht")).hasSize(5);
    run("tables/drop", "table=hht");
    assertThat(raw.exists("hht")).isFalse();
  }

  @Test
  void anExternalTableLeavesItsDataAndOutlivesIt() throws Exception {
    raw.create("tb", "data");
    raw.put("tb", "goudan data:age=18");
    assertThatThrownBy(() -> run("tables/managed", "hbase_table=tb")).hasMessageContaining("tb");
    run("tables/external");
    run("tables/drop", "table=tb");
    assertThat(raw.cells("tb")).containsExactly("goudan data:age=18");

    run("tables/external");
    raw.drop("tb");
    assertThatThrownBy(() -> run("tables/show", "table=tb"))
        .hasStackTraceContaining("HBase table tb");
    raw.create("tb", "data");
    raw.put("tb", "cuihua data:sex=2");
    assertThat(run("tables/show", "table=tb")).containsExactly("cuihua\t2\tNULL");
  }

  @Test
  void theStockHandlerMakesBothKinds() throws Exception {
    run("tables/stock");
    shell.execute("INSERT INTO stock_managed VALUES ('cuihua', 2, 13)");
    assertThat(run("tables/show", "table=stock_external")).containsExactly("cuihua\t2\t13");
    run("tables/drop", "table=stock_external");
    assertThat(raw.cells("stock")).containsExactly("cuihua data:age=13", "cuihua data:sex=2");
    run("tables/drop", "table=stock_managed");
    assertThat(raw.exists("stock")).isFalse();
  }
}
