package io.hivebase.load.row;

import io.hivebase.mapping.ByteSink;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.util.Bytes;

/** The rows in files of {@link RowFileWriter}. */
public final class RowFiles implements RowSource {
  private final Configuration conf;
  private final List<Part> parts = new ArrayList<>();

  public RowFiles(Configuration conf, String saved) {
    this.conf = conf;
    for (String line : saved.split("\n")) {
      if (!line.isEmpty()) {
        String[] words = line.split(" ", 3);
        Path file = new Path(URI.create(words[2]));
        parts.add(new Part(file, Long.parseLong(words[0]), Long.parseLong(words[1])));
      }
    }
  }

  public static RowSource of(Configuration conf, List<Path> files) throws IOException {
    RowFiles source = new RowFiles(conf, "");
    for (Path file : files) {
      FileSystem fs = file.getFileSystem(conf);
      long countAt = fs.getFileStatus(file).getLen() - Integer.BYTES;
      try (FSDataInputStream in = fs.open(file)) {
        in.seek(countAt);
        int count = in.readInt();
        in.seek(countAt - (long) count * Long.BYTES);
        long start = 0;
        for (int i = 0; i < count; i++) {
          long end = in.readLong();
          source.parts.add(new Part(fs.makeQualified(file), start, end));
          start = end;
        }
      }
    }
    return source;
  }

  @Override
  public int parts() {
    return parts.size();
  }

  @Override
  public long size(int part) {
    return parts.get(part).end - parts.get(part).start;
  }

  @Override
  public void read(int number, RowSink out) throws IOException {
    Part part = parts.get(number);
    ByteSink buffer = new ByteSink();
    long position = 0;
    try (FSDataInputStream in = part.file.getFileSystem(conf).open(part.file)) {
      in.seek(part.start);
      while (in.getPos() < part.end) {
        int length = in.readInt();
        byte[] block = buffer.reserve(length);
        in.readFully(block, 0, length);
        int at = 0;
        while (at < length) {
          int keyLength = Bytes.toInt(block, at);
          int bodyLength = Bytes.toInt(block, at + 4);
          out.row(position++, block, at + 8, keyLength, bodyLength);
          at += 8 + keyLength + bodyLength;
        }
      }
    }
  }

  @Override
  public boolean isOnThisMachineOnly() {
    return parts.stream().anyMatch(part -> "file".equals(part.file.toUri().getScheme()));
  }

  @Override
  public List<Path> fileSystems() {
    return parts.stream().map(part -> part.file).distinct().collect(Collectors.toList());
  }

  /** Staged rows have no place that a user would know. */
  @Override
  public String locate(int part, long position) {
    return "";
  }

  @Override
  public String save() {
    StringBuilder text = new StringBuilder();
    for (Part part : parts) {
      text.append(part.start).append(' ').append(part.end).append(' ');
      text.append(part.file.toUri()).append('\n');
    }
    return text.toString();
  }

  private static final class Part {
    final Path file;
    final long start;
    final long end;

    Part(Path file, long start, long end) {
      this.file = file;
      this.start = start;
      this.end = end;
    }
  }
}
