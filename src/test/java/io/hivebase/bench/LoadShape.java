package io.hivebase.bench;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows to load, in random key order. Values are in the form in which Hive stores them, so that a
 * loader that checks nothing writes the same cells.
 *
 * @param types those of the columns after the key, which are c1, c2 and so on
 * @param filled the share of fields that have a value; the first always has
 */
record LoadShape(
    String name, int rows, String keyPrefix, List<String> types, int textLength, double filled) {
  /** How a file holds the rows. */
  enum Form {
    TSV,
    CSV,
    CELLS
  }

  private static final LocalDate FIRST_DAY = LocalDate.of(2000, 1, 1);

  /** The types repeat this pattern. With the key, seven of them make a line of about 85 bytes. */
  static List<String> mixed(int count) {
    List<String> pattern =
        List.of("string", "int", "bigint", "string", "date", "decimal(9,2)", "string");
    return IntStream.range(0, count).mapToObj(i -> pattern.get(i % pattern.size())).toList();
  }

  Path file(Bench bench, Form form) throws IOException {
    String extension = form == Form.CSV ? "csv" : form == Form.TSV ? "tsv" : "cells";
    return bench.input("load-" + name + "-" + rows + "." + extension, file -> write(file, form));
  }

  String hiveColumns() {
    return IntStream.range(0, types.size())
        .mapToObj(i -> "c" + (i + 1) + " " + types.get(i))
        .collect(Collectors.joining(", "));
  }

  String hbaseColumns() {
    return IntStream.rangeClosed(1, types.size())
        .mapToObj(i -> "f:c" + i)
        .collect(Collectors.joining(","));
  }

  private void write(Path file, Form form) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    String quote = form == Form.CSV ? "\"" : "";
    String between = form == Form.CSV ? "\",\"" : "\t";
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      StringBuilder text = new StringBuilder();
      for (long row = 1; row <= rows; row++) {
        // Multiplying by an odd number scatters the keys and repeats none.
        String key = keyPrefix + HexFormat.of().toHexDigits(row * 0x9E3779B97F4A7C15L);
        text.setLength(0);
        text.append(form == Form.CELLS ? "" : quote + key);
        for (int i = 0; i < types.size(); i++) {
          text.append(form == Form.CELLS ? key + "\tf:c" + (i + 1) + "\t" : between);
          if (i == 0 || filled == 1 || random.nextDouble() < filled) {
            appendValue(types.get(i), random, text);
          }
          text.append(form == Form.CELLS ? "\n" : "");
        }
        out.append(text.append(form == Form.CELLS ? "" : quote + "\n"));
      }
    }
  }

  private void appendValue(String type, SplittableRandom random, StringBuilder text) {
    switch (type) {
      case "int" -> text.append(random.nextInt(100_000));
      case "bigint" -> text.append(random.nextLong(10_000_000_000L));
      case "date" -> text.append(FIRST_DAY.plusDays(random.nextInt(10_000)));
      case "decimal(9,2)" ->
          text.append(random.nextInt(10_000)).append('.').append(10 + random.nextInt(90));
      default -> {
        for (int i = 0; i < textLength; i++) {
          text.append((char) ('a' + random.nextInt(26)));
        }
      }
    }
  }
}
