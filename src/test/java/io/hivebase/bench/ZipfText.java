package io.hivebase.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded text whose word of rank r has frequency 1/r. Frequent words are short, as in prose. */
final class ZipfText {
  static final String LATIN = "eeeeeetttttaaaaooooiiiinnnnsssshhhrrrddllcumwfgypbvkjxqz";
  static final String CYRILLIC = "ооооеееаааиииннттссррввллкмдпуяыьгзбчйхжшюцщэфё";

  private static final int VOCABULARY = 200_000;
  private static final String[] CHINESE =
      ("的 了 我们 在 是 中国 一个 和 不 他们 发展 可以 工作 问题 这 经济 没有 就 社会 已经 时间 因为 北京 国家 企业 也 世界 市场 学生"
              + " 研究 技术 今天 知道 需要 生活 文化 历史 城市 重要 认为 开始 通过 数据 系统 朋友 公司 教育 环境 喜欢 上海 大学 科学 计算机"
              + " 图书馆 天气 银行 医院 音乐 电影 农民 铁路 互联网 博物馆 春节 长江 努力 美丽 解决 提高 建设 讨论 发现 管理 服务 安全")
          .split(" ");

  private final Random random = new Random(4);
  private final String[] words;
  private final double[] cumulative;

  private ZipfText(String[] words) {
    this.words = words;
    cumulative = new double[words.length];
    Arrays.setAll(cumulative, rank -> (rank == 0 ? 0 : cumulative[rank - 1]) + 1.0 / (rank + 1));
  }

  static ZipfText of(String letters) {
    Random random = new Random(3);
    Set<String> words = new LinkedHashSet<>();
    while (words.size() < VOCABULARY) {
      double typical = 2 + 0.5 * Math.log(words.size() + 1);
      StringBuilder word = new StringBuilder();
      for (long n = Math.round(typical * Math.exp(0.3 * random.nextGaussian())); n > 0; n--) {
        word.append(letters.charAt(random.nextInt(letters.length())));
      }
      words.add(word.isEmpty() ? letters.substring(0, 1) : word.toString());
    }
    return new ZipfText(words.toArray(String[]::new));
  }

  static ZipfText chinese() {
    return new ZipfText(CHINESE);
  }

  String word() {
    double point = random.nextDouble() * cumulative[words.length - 1];
    int found = Arrays.binarySearch(cumulative, point);
    return words[found < 0 ? -found - 1 : found];
  }

  String words(int count, String separator) {
    return Stream.generate(this::word).limit(count).collect(Collectors.joining(separator));
  }

  /** A sentence with a capital, commas, quotes, apostrophes, and now and then an accent. */
  String sentence(boolean english) {
    StringBuilder sentence = new StringBuilder();
    for (int n = 6 + random.nextInt(13); n > 0; n--) {
      String word = word();
      int kind = random.nextInt(200);
      if (sentence.isEmpty() || kind < 8) {
        word = Character.toUpperCase(word.charAt(0)) + word.substring(1);
      } else if (kind < 11) {
        word = english ? '"' + word + '"' : '«' + word + '»';
      } else if (kind < 15 && english) {
        word += kind == 11 ? "é" : "'s";
      }
      sentence.append(word).append(n == 1 ? "" : random.nextInt(12) == 0 ? ", " : " ");
    }
    return sentence.append("....?!".charAt(random.nextInt(6))).toString();
  }

  static void write(Path file, long size, Supplier<String> lines) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (long written = 0; written < size; ) {
        byte[] line = (lines.get() + "\n").getBytes(UTF_8);
        out.write(line);
        written += line.length;
      }
    }
  }
}
