package io.hivebase.testing;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.io.MD5Hash;

/** Folders of text that Hive or MapReduce wrote. */
public final class Exports {
  private Exports() {}

  /** The lines of all data files, sorted. */
  public static List<String> lines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    read(folder, lines::add);
    Collections.sort(lines);
    return lines;
  }

  /** The number of lines, and a checksum of them in any order. */
  public static String digest(Path folder) throws IOException {
    LongSummaryStatistics all = new LongSummaryStatistics();
    read(folder, line -> all.accept(MD5Hash.digest(line).halfDigest()));
    return all.getCount() + " lines, " + all.getSum();
  }

  private static void read(Path folder, Consumer<String> each) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!._]*")) {
      for (Path file : files) {
        try (Stream<String> lines = Files.lines(file)) {
          lines.forEach(each);
        }
      }
    }
  }
}
