package io.hivebase.load.hfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.load.LoadOptions;
import io.hivebase.load.commit.TargetTable;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.mapping.TableMapping;
import io.hivebase.testing.Project;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** HFile access with HBase in a child of Hadoop's class loader, as after ADD JAR. */
class HFileMetricsTest {
  @TempDir Path directory;

  @Test
  void theMetricsOfHBaseDoNotLink() {
    assertThatThrownBy(() -> invokeInChildLoader("updateMetrics"))
        .rootCause()
        .isInstanceOf(IllegalAccessError.class);
  }

  @Test
  void aChunkIsWrittenAndRead() throws Exception {
    assertThat(invokeInChildLoader("writeAndReadCell")).isEqualTo("value");
  }

  private Object invokeInChildLoader(String method) throws Exception {
    List<URL> parentUrls = new ArrayList<>();
    // The agent makes Hadoop's local file system call a class of this jar.
    parentUrls.add(Project.path("target/hivebase-sandbox.jar").toUri().toURL());
    List<URL> childUrls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(":")) {
      boolean inChild = entry.matches(".*/(hbase-[^/]*\\.jar|classes|test-classes)");
      (inChild ? childUrls : parentUrls).add(Path.of(entry).toUri().toURL());
    }
    ClassLoader previous = Thread.currentThread().getContextClassLoader();
    // Hadoop is loaded anew too, since its static metrics system is shared with other tests.
    try (var parent =
            new URLClassLoader(
                parentUrls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        var loader = new URLClassLoader(childUrls.toArray(URL[]::new), parent)) {
      Thread.currentThread().setContextClassLoader(loader);
      return loader
          .loadClass(Operations.class.getName())
          .getMethod(method, Path.class)
          .invoke(null, directory);
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
    }
  }

  /** Runs in the child loader. */
  public static final class Operations {
    private Operations() {}

    public static void updateMetrics(Path unused) {
      HFile.updateWriteLatency(1);
    }

    public static String writeAndReadCell(Path directory) throws IOException {
      Configuration conf = new Configuration();
      var layout = new RowLayout(TableMapping.fromImportTsv("t", "HBASE_ROW_KEY,f:a"), false);
      var plan =
          new LoadPlan(layout, new LoadOptions(), TargetTable.assumed(layout), List.of(), true);
      var output = new org.apache.hadoop.fs.Path(directory.toUri());
      FileSystem fs = FileSystem.getLocal(conf);
      byte[] value = Bytes.toBytes("value");
      Chunk chunk;
      try (var writer = new ChunkWriter(conf, fs, output, plan, List.of())) {
        writer.row(Bytes.toBytes("k"), 0, 1);
        writer.cell(
            0, Bytes.toBytes("a"), 0, 1, 1, KeyValue.Type.Put.getCode(), value, 0, value.length);
        chunk = writer.finish().getFirst();
      }
      try (var reader = new ChunkReader(conf, plan.table(), fs, output, chunk)) {
        return Bytes.toString(CellUtil.cloneValue(reader.next()));
      }
    }
  }
}
