package io.hivebase.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchBasedTextInputFormatTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"lines.txt", "lines.gz", "lines.bz2"})
  void everyLineComesOnceWhereverTheSplitsFall(String name) throws Exception {
    Random random = new Random(3);
    List<String> lines =
        IntStream.range(0, 40_000)
            .mapToObj(i -> i % 9 == 4 ? "" : Long.toHexString(random.nextLong()))
            .toList();
    JobConf job = new JobConf();
    job.setInt("bzip2.compress.blocksize", 1);
    org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
    CompressionCodec codec = new CompressionCodecFactory(job).getCodec(file);
    try (OutputStream plain = Files.newOutputStream(folder.resolve(name));
        OutputStream out = codec == null ? plain : codec.createOutputStream(plain)) {
      out.write(("\uFEFF" + String.join("\r\n", lines)).getBytes(UTF_8));
    }
    BatchBasedTextInputFormat format = new BatchBasedTextInputFormat();
    BatchBasedTextInputFormat.setInputPaths(job, file);
    format.configure(job);
    List<String> rows = new ArrayList<>();
    for (InputSplit split : format.getSplits(job, 7)) {
      try (RecordReader<LongWritable, Text> reader =
          format.getRecordReader(split, job, Reporter.NULL)) {
        for (Text row = reader.createValue(); reader.next(reader.createKey(), row); ) {
          rows.add(row.toString());
        }
      }
    }
    assertThat(rows).hasSizeBetween(10, 40);
    assertThat(String.join("\n", rows)).isEqualTo(String.join("\n", lines));
  }
}
