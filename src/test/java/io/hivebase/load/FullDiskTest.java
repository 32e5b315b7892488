package io.hivebase.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.HivebaseException;
import io.hivebase.testing.TestHBase;
import java.io.File;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The staging disk fills at every stage of a load. */
class FullDiskTest {
  /** A local folder with a capacity. */
  public static final class SmallDisk extends RawLocalFileSystem {
    private static volatile File folder;
    private static volatile long capacity;

    @Override
    public URI getUri() {
      return URI.create("small:///");
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission mode)
        throws IOException {
      return new FilterOutputStream(super.createOutputStreamWithMode(path, append, mode)) {
        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          synchronized (SmallDisk.class) {
            if (used(folder) + length > capacity) {
              throw new IOException("No space left on device");
            }
            out.write(bytes, offset, length);
          }
        }
      };
    }

    private static long used(File file) {
      File[] children = file.listFiles();
      return children == null
          ? file.length()
          : Arrays.stream(children).mapToLong(SmallDisk::used).sum();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "MAPREDUCE"})
  void theErrorNamesPlaceAndRemedyAndNothingIsLeft(Engine engine) throws IOException {
    Configuration conf = TestHBase.configuration();
    conf.set("fs.small.impl", SmallDisk.class.getName());
    List<String> lines = IntStream.range(0, 300).mapToObj(i -> "k" + i + " a=1 m/x=2").toList();
    try (Connection hbase = ConnectionFactory.createConnection(conf)) {
      LoadTable table = new LoadTable(hbase, "full_" + engine).create(family -> family, "k2");
      table.put("old f:a=1");
      SmallDisk.folder = table.staging.toFile();
      Path staging = new Path("small://" + table.staging);
      int failures = 0;
      for (SmallDisk.capacity = 0; ; failures++) {
        try {
          table.load(table.options().engine(engine).staging(staging), 100, lines);
          break;
        } catch (HivebaseException e) {
          assertThat(e)
              .as("with %d bytes", SmallDisk.capacity)
              .hasMessageStartingWith("No room is left in small:" + table.staging)
              .hasMessageContaining("No space left on device. Nothing was loaded.")
              .hasMessageContaining("the setting is hivebase.staging.dir");
        }
        assertThat(table.cells()).containsExactly("old f:a=1");
        assertThat(table.staged()).isEmpty();
        SmallDisk.capacity = (failures + 1L) * (engine == Engine.LOCAL ? 1500 : 9000);
      }

      assertThat(failures).isGreaterThan(3);
      assertThat(table.cells()).hasSize(601);
    }
  }
}
