package io.hivebase.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.HivebaseException;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.regionserver.HStore;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

/** Commits of prepared loads whose HFiles are damaged, or were left in a region by a failure. */
class CommitRecoveryTest {
  private static final List<String> LINES =
      IntStream.range(1000, 4000).mapToObj(i -> "k%d a=%d m/x=%d".formatted(i, i, i)).toList();
  private static final List<String> EXPECTED_CELLS =
      IntStream.range(1000, 4000)
          .boxed()
          .flatMap(i -> Stream.of("k" + i + " f:a=" + i, "k" + i + " g:x=" + i))
          .toList();

  @Test
  void aDamagedHFileIsRejectedBeforeAnyCellIsLoaded() throws IOException {
    LoadTable table = LoadTable.create("recovery_damaged");
    prepareLoad(table);
    Path file = table.files("load", "g").getFirst();
    byte[] original = Files.readAllBytes(file);
    int trailerOffset = original.length - 4096;
    // A block header's length, a cell, a later block, the file info, the trailer and its version.
    int[] offsets = {
      8, 100, trailerOffset / 2, trailerOffset - 20, trailerOffset, original.length - 1
    };
    for (int offset : offsets) {
      byte[] damaged = original.clone();
      damaged[offset] ^= 0x55;
      Files.write(file, damaged);
      assertThatThrownBy(() -> table.commit(table.folder("load")), "offset %d", offset)
          .isInstanceOf(HivebaseException.class)
          .hasMessageContainingAll(file + " is damaged", "run the load again");
    }
    assertThat(table.cells()).isEmpty();

    Files.write(file, original);
    table.commit(table.folder("load"));
    assertThat(table.cells()).isEqualTo(EXPECTED_CELLS);
  }

  @Test
  void aFileThatTheFileTrackerNeverRecordedIsLoaded() throws IOException {
    LoadTable table = createWithFileTracker("recovery_untracked");
    prepareLoad(table);
    // The state after a region server has moved the first file of a bulk load and then failed.
    Path staged = table.files("load", "f").getFirst();
    Path untracked = Files.move(staged, getStoreDirectory(table).resolve(staged.getFileName()));
    byte[] untrackedBytes = Files.readAllBytes(untracked);
    assertThat(table.cells()).isEmpty();

    table.commit(table.folder("load"));

    assertThat(table.cells()).isEqualTo(EXPECTED_CELLS);
    // HDFS would not let the server move a second file to this name.
    assertThat(untracked).hasBinaryContent(untrackedBytes);
    assertThat(untracked.resolveSibling(".filelist")).isNotEmptyDirectory();
  }

  private static void prepareLoad(LoadTable table) {
    table.load(table.options().write(WriteMode.HFILES).prepare(table.folder("load")), 3000, LINES);
  }

  private static LoadTable createWithFileTracker(String name) throws IOException {
    return new LoadTable(TestHBase.connection(), name)
        .create(family -> family.setConfiguration("hbase.store.file-tracker.impl", "FILE"));
  }

  private static HStore getStore(LoadTable table) {
    var regions = TestHBase.servers().getRegionServer(0).getRegions(table.name);
    return regions.getFirst().getStore(Bytes.toBytes("f"));
  }

  private static Path getStoreDirectory(LoadTable table) throws IOException {
    var directory = getStore(table).getRegionFileSystem().getStoreDir("f");
    return Files.createDirectories(Path.of(directory.toUri().getPath()));
  }
}
