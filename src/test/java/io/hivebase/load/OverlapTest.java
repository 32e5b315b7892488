package io.hivebase.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.load.row.Reject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hbase.client.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Loads that overlap in time leave each row as one of them wrote it, or one is refused. */
@Timeout(120)
class OverlapTest {
  /** With this row a first load leaves out its markers. */
  private static final String PADDING = "z a=" + LoadTable.LARGE;

  private static List<String> cells(LoadTable table) throws IOException {
    return table.cells().stream().filter(cell -> !cell.startsWith("z ")).toList();
  }

  /** Runs something once, after the load's checks and before its first cell. */
  private static LoadOptions meeting(LoadOptions options, Runnable other) {
    AtomicBoolean met = new AtomicBoolean();
    return options.progress((stage, fraction) -> {
      if (stage.equals("committing") && !met.getAndSet(true)) {
        other.run();
      }
    });
  }

  @Test
  void smallFirstLoadsAndOtherWritersKeepTheirOrderHoweverTheyCommit() throws IOException {
    LoadTable table = LoadTable.create("overlap_small");
    long now = System.currentTimeMillis();
    table.load(
        table.options().timestamp(now - 30).prepare(table.folder("1")),
        "j a=1 b=1",
        "k a=1 b=1 m/x=1 p/p_x=1",
        "l a=1 p/p_x=1");
    table.load(table.options().timestamp(now - 20), "k a=2 b m p/p_y=2", "l a=2 p");
    table.put("j f:a=later", "j f:p_y=later");

    table.commit(table.folder("1"));

    assertThat(cells(table))
        .containsExactly(
            "j f:a=later", "j f:b=1", "j f:p_y=later", "k f:a=2", "k f:p_y=2", "l f:a=2");
  }

  @Test
  void aPrefixMapReplacesEntriesThatCameAfterItsLook() throws IOException {
    LoadTable table = LoadTable.create("overlap_maps");
    LoadOptions earlier = table.options();
    LoadOptions later = table.options();

    table.load(meeting(later, () -> table.load(earlier, "k a=1 p/p_x=1")), "k p/p_y=2");

    assertThat(cells(table)).containsExactly("k f:a=1", "k f:p_y=2");
  }

  @Test
  void anEarlierLoadThatEndsAfterAMarkerlessOneStartsAgain() throws IOException {
    LoadTable table = LoadTable.create("overlap_earlier");
    LoadOptions earlier = table.options();
    LoadOptions later = table.options();

    table.load(meeting(earlier, () -> table.load(later, "k a=2 b m/x=2", PADDING)), "k a=1 b=1 m");

    assertThat(cells(table)).containsExactly("k f:a=1", "k f:b=1");
    assertThat(earlier.timestamp()).isGreaterThan(later.timestamp());
    assertThat(table.staged()).isEmpty();
  }

  @Test
  void aMarkerlessLoadThatEndsAfterAnEarlierOneStillClears() throws IOException {
    LoadTable table = LoadTable.create("overlap_later");
    LoadOptions earlier = table.options();
    List<Reject> rejects = new ArrayList<>();
    LoadOptions later = table.options().maxRejects(1).rejects(rejects::add);

    table.load(meeting(later, () -> table.load(earlier, "k a=1 b=1")), "k a=2 b", "!bad", PADDING);

    assertThat(cells(table)).containsExactly("k f:a=2");
    assertThat(rejects).hasSize(1);
    assertThat(table.staged()).isEmpty();
  }

  @Test
  void aPreparedLoadIsRefusedOnEitherSideOfAMarkerlessOne() throws IOException {
    LoadTable table = LoadTable.create("overlap_prepared");
    table.load(table.options().prepare(table.folder("1")), "k a=1 b=1");
    table.load(table.options().prepare(table.folder("2")), "k a=2 b m/x=2", PADDING);
    table.load(table.options().prepare(table.folder("3")), "k a=3 b m", PADDING);
    LoadOptions replace = table.options().timestamp(1).replace(true);

    table.commit(table.folder("2"));

    assertThatThrownBy(() -> table.commit(table.folder("1")))
        .hasMessageContaining("got its first rows by a load of")
        .hasMessageEndingWith("Nothing was loaded. Load again.");
    assertThatThrownBy(() -> table.commit(table.folder("3")))
        .hasMessageContaining("was empty when this load began");
    assertThatThrownBy(() -> table.load(replace, "k b=0")).hasMessageContaining("its first rows");
    assertThat(cells(table)).containsExactly("k f:a=2", "k g:x=2");
  }

  @Test
  void aRowWithItsOwnTimeHasMarkersEvenInAnEmptyTable() throws IOException {
    LoadTable table = LoadTable.create("overlap_timed");
    table.load(table.options(), "k a=2 b @500", PADDING);
    table.load(table.options(), "k a=1 b=1 @400");

    assertThat(cells(table)).containsExactly("k f:a=2");
  }

  @Test
  void aPreparedLoadIsRefusedOnceALaterNullMayHaveBeenCompactedAway() throws Exception {
    LoadTable table = LoadTable.create("overlap_compacted");
    table.load(table.options().prepare(table.folder("1")), "j a=1 b=1", "k a=1 b=1");
    table.load(table.options().prepare(table.folder("2")), "j a=2 b=2", "k a=2");
    long time = table.load(table.options(), "k a=3 b").timestamp();
    try (Admin admin = table.hbase.getAdmin()) {
      while (admin.getLastMajorCompactionTimestamp(table.name) <= time) {
        table.compact();
        Thread.sleep(50);
      }
    }

    assertThatThrownBy(() -> table.commit(table.folder("1")))
        .hasMessageContaining("row \"k\" of overlap_compacted was written after this load began")
        .hasMessageContaining("set f:b to NULL");
    table.commit(table.folder("2"));
    assertThat(cells(table)).containsExactly("j f:a=2", "j f:b=2", "k f:a=3");
  }

  @Test
  void aLoadThatEndsAfterALaterReplaceStartsAgainOrIsRefused() throws IOException {
    LoadTable table = LoadTable.create("overlap_replaced");
    table.load(table.options().prepare(table.folder("old")), "old a=0");
    LoadOptions earlier = table.options();
    LoadOptions later = table.options().replace(true).snapshot(false);

    table.load(meeting(earlier, () -> table.load(later, "k a=2", "l a=2")), "k a=1 b=1");

    assertThatThrownBy(() -> table.commit(table.folder("old")))
        .hasMessageContaining("was replaced by a load of");
    assertThat(cells(table)).containsExactly("k f:a=1", "k f:b=1", "l f:a=2");
  }

  @Test
  void ofTwoReplacesTheLaterOneStandsAlsoWhenTheyEndTogether() throws IOException {
    LoadTable table = LoadTable.create("overlap_replaces");
    LoadOptions first = table.options().replace(true);
    LoadOptions second = table.options().replace(true);
    table.load(meeting(first, () -> table.load(second, "second a=2")), "first a=1");
    assertThat(cells(table)).containsExactly("second f:a=2");

    for (boolean snapshot : new boolean[] {false, true}) {
      CyclicBarrier together = new CyclicBarrier(2);
      Runnable meet = () -> assertThat(await(together)).isNotNegative();
      LoadOptions earlier = meeting(table.options().replace(true).snapshot(snapshot), meet);
      LoadOptions later = meeting(table.options().replace(true).snapshot(snapshot), meet);
      var other = CompletableFuture.runAsync(() -> table.load(later, "later a=" + snapshot));
      table.load(earlier, "earlier a=1");
      other.join();

      assertThat(cells(table)).containsExactly("later f:a=" + snapshot);
    }
  }

  private static int await(CyclicBarrier barrier) {
    try {
      return barrier.await();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
