package io.hivebase.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.mapping.TableMapping;
import io.hivebase.testing.RawTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Concurrent replaces through different mappings of one HBase table. */
@Timeout(120)
class ConcurrentReplaceTest {
  private LoadTable table;
  private LoadOptions earlier;
  private LoadOptions later;

  @BeforeEach
  void createTable() throws IOException {
    table = LoadTable.create("replace_" + UUID.randomUUID());
    table.put("old f:a=0", "old f:b=0", "old f:c=0");
    earlier = table.options().replace(true).snapshot(false);
    later = table.options().replace(true).snapshot(false);
  }

  /** Loads through a mapping of {@code entries}, whose columns are named x, y and z in order. */
  private LoadResult loadColumns(String entries, LoadOptions options, String... lines) {
    List<String> types = new ArrayList<>(List.of("string"));
    for (String entry : entries.split(",")) {
      types.add(entry.endsWith(":") || entry.endsWith(".*") ? "map<string,string>" : "string");
    }
    TableMapping mapping =
        TableMapping.of(
            List.of("k", "x", "y", "z").subList(0, types.size()),
            types,
            Map.of(
                TableMapping.COLUMNS_MAPPING,
                ":key," + entries,
                TableMapping.TABLE_NAME,
                table.name.toString()));
    return new Loader(table.hbase)
        .load(mapping, Script.of(mapping, false, 2, List.of(lines)), options);
  }

  private static LoadOptions runAtStage(LoadOptions options, String stage, Runnable action) {
    AtomicBoolean started = new AtomicBoolean();
    return options.progress((currentStage, _) -> {
      if (currentStage.equals(stage) && !started.getAndSet(true)) {
        action.run();
      }
    });
  }

  @ParameterizedTest
  @CsvSource({
    "committing, true",
    "committing, false",
    "removing old rows, true",
    "removing old rows, false"
  })
  void replacesOfDisjointColumnsBothSurvive(String stage, boolean laterFinishesFirst)
      throws IOException {
    Runnable runEarlier = () -> loadColumns("f:a", earlier, "j x=1", "k x=1");
    Runnable runLater = () -> loadColumns("f:b", later, "k x=2", "l x=2");
    if (laterFinishesFirst) {
      runAtStage(earlier, stage, runLater);
      runEarlier.run();
    } else {
      runAtStage(later, stage, runEarlier);
      runLater.run();
    }

    assertThat(table.cells())
        .containsExactly("j f:a=1", "k f:a=1", "k f:b=2", "l f:b=2", "old f:c=0");
  }

  @Test
  void aCompletedReplaceRejectsOnlyEarlierReplacesThatShareAColumn() throws IOException {
    loadColumns("f:b,f:p_.*,f:\\x2C\\x2A", later, "k x=2");

    for (String shared :
        List.of("f:b", "f:a,f:b", "f:p_1", "f:p.*", "f:p_1.*", "f:", "f:\\x2C\\x2A")) {
      assertThatThrownBy(() -> loadColumns(shared, earlier, "!fatal"))
          .as(shared)
          .hasMessageContaining("a later replace");
    }
    loadColumns("f:a,f:p,f:\\x2Cq", earlier, "k x=1 y=1 z=1");
    loadColumns("g:b,f:bb", earlier, "k x=1 y=1");

    assertThat(table.cells())
        .containsExactly(
            "k f:,q=1", "k f:a=1", "k f:b=2", "k f:bb=1", "k f:p=1", "k g:b=1", "old f:c=0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"committing", "removing old rows"})
  void aLaterReplaceWinsOnlyInTheSharedColumns(String stage) throws IOException {
    runAtStage(earlier, stage, () -> loadColumns("f:b,f:c,g:p_.*", later, "k x=2 y=2 z/p_2=2"));

    loadColumns("f:a,f:b,g:", earlier, "j x=1 y=1 z/p_1=1 z/q=1");

    assertThat(table.cells())
        .containsExactly("j f:a=1", "j g:q=1", "k f:b=2", "k f:c=2", "k g:p_2=2");
  }

  @Test
  void aReplaceOfOtherColumnsDoesNotRestartALoad() throws IOException {
    long timestamp = earlier.timestamp();
    runAtStage(earlier.replace(false), "committing", () -> loadColumns("f:b", later, "k x=2"));

    assertThat(loadColumns("f:a", earlier, "k x=1").timestamp()).isEqualTo(timestamp);
    assertThat(table.cells()).containsExactly("k f:a=1", "k f:b=2", "old f:a=0", "old f:c=0");
  }

  @Test
  void anEarlierReplaceOfOtherColumnsTakesItsOwnSnapshot() throws IOException {
    loadColumns("f:b", later.snapshot(true), "k x=2");

    String snapshot = loadColumns("f:a", earlier.snapshot(true), "k x=1").snapshot();

    String clone = table.name + "_clone";
    try (Admin admin = table.hbase.getAdmin()) {
      admin.cloneSnapshot(snapshot, TableName.valueOf(clone));
    }
    assertThat(new RawTables(table.hbase).cells(clone))
        .containsExactly("k f:b=2", "old f:a=0", "old f:c=0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hivebase.replacing", "hivebase.replaced"})
  void aRecordWithoutColumnsProtectsEveryColumn(String key) throws IOException {
    loadColumns("f:c", table.options().timestamp(1).prepare(table.folder("stale")), "stale x=1");
    setDescriptorValue(key, later.timestamp());

    loadColumns("f:b", table.options().replace(true).snapshot(false), "k x=3");

    assertThatThrownBy(() -> loadColumns("f:a", earlier, "k x=1"))
        .hasMessageContaining("a later replace");
    assertThatThrownBy(() -> table.commit(table.folder("stale")))
        .hasMessageContaining("was replaced by a load of");
    assertThat(table.cells()).containsExactly("k f:b=3", "old f:a=0", "old f:c=0");
  }

  @Test
  void aRecordWithoutColumnsDuringTheCommitIsReportedAndDeletesNoNewCell() throws IOException {
    runAtStage(
        earlier, "committing", () -> setDescriptorValue("hivebase.replacing", later.timestamp()));

    assertThatThrownBy(() -> loadColumns("f:a", earlier, "k x=1"))
        .hasMessageEndingWith("Some are in the table already. Load again.");
    assertThat(table.cells()).containsExactly("k f:a=1", "old f:b=0", "old f:c=0");
  }

  private void setDescriptorValue(String key, long timestamp) {
    try (Admin admin = table.hbase.getAdmin()) {
      admin.modifyTable(
          TableDescriptorBuilder.newBuilder(admin.getDescriptor(table.name))
              .setValue(key, Long.toString(timestamp))
              .build());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
