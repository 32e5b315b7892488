package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.io.DataInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the build ships. */
class PackageIT {
  @TempDir Path folder;

  @Test
  void theJarIsJava8AndHoldsOnlyOurPackage() throws Exception {
    try (JarFile jar = new JarFile(Project.path("target/hivebase.jar").toFile())) {
      assertThat(jar.getEntry("io/hivebase/cli/Main.class")).isNotNull();
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          assertThat(entry.getName())
              .startsWith("io/hivebase/")
              .doesNotContain("/sandbox/", "/bench/");
          try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
            in.readInt();
            assertThat(in.readInt()).as(entry.getName()).isLessThanOrEqualTo(52);
          }
        }
      }
    }
  }

  @Test
  void theUnpackedPackageRunsTheDemoTwiceThroughALinkInAnAwkwardPath() throws Exception {
    Path place = Files.createDirectory(folder.resolve("a b 北京"));
    String archive = Project.path("target/hivebase-dist.tar.gz").toString();
    Run.of(new ProcessBuilder("tar", "-xzf", archive, "-C", place.toString())).succeeded();
    Path link =
        Files.createSymbolicLink(folder.resolve("link"), place.resolve("hivebase/bin/hivebase"));
    Path work = Files.createDirectory(folder.resolve("work"));

    try (TestSandbox sandbox = new TestSandbox(place.resolve("sandbox"))) {
      for (int round = 0; round < 2; round++) {
        ProcessBuilder demo = sandbox.command("demo").directory(work.toFile());
        demo.command().set(0, link.toString());
        // Hive 4 is the default, and the directory remembers Hive 3.
        if (round == 0 && TestSandbox.getHiveVersion() == 3) {
          demo.command().add("--hive=3");
        }
        Run run = Run.of(demo).succeeded();
        assertThat(run.err()).doesNotContainIgnoringCase("warning");
        assertThat(sandbox.folder().resolve("hive-version"))
            .hasContent("" + TestSandbox.getHiveVersion());
        assertThat(run.out().replaceAll(" +", " "))
            .contains(
                "| shanjige | 3 | NULL |",
                "Java\tcf:col\t1\nScala\tcf:col\t1\nhello\tcf:col\t2\n",
                "hive\tdata:count\t4\n",
                "| 100000 |",
                "2016-01-12_/index.html\tdata:access\t3500000000\n",
                "value1\nvalue2\n",
                "20_song10_2016-1-12\tinfo\tname\tside A\\x09side B\\x0Aencore\n",
                "| row1 | {\"a\":10} | {\"b\":11} |",
                "| 0007 | zhangsan | 18 |")
            .doesNotContain("song8");
      }
      RawTables raw = new RawTables(sandbox.hbase());
      assertThat(raw.cells("ns:t_table"))
          .containsExactly(
              "row1 cf1:a=10", "row1 cf2:b=11", "row2 cf2:b=20", "row3 cf1:a=31", "row3 cf2:c=30");
      assertThat(raw.cells("myuser2"))
          .hasSize(6)
          .startsWith("0007 f1:age=18", "0007 f1:name=zhangsan");
    }
    assertThat(work).isEmptyDirectory();
  }
}
