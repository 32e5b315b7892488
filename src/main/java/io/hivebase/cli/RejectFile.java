package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import io.hivebase.load.input.FileSource;
import io.hivebase.load.row.Reject;
import io.hivebase.load.row.RejectHandler;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The records that a load set aside, as CSV: file, line, reason, text. */
final class RejectFile implements RejectHandler, Closeable {
  private final FileSource source;
  private final Configuration conf;
  private final String name;
  private final Path path;
  private @Nullable Writer out;

  /** A file that the user names is opened at once, so it never shows an earlier load's rejects. */
  RejectFile(@Nullable String given, FileSource source, Configuration conf) throws IOException {
    this.source = source;
    this.conf = conf;
    this.name = given != null ? given : defaultName();
    this.path =
        name.contains(":/") ? new Path(name) : new Path(new File(name).getCanonicalFile().toURI());
    if (given != null) {
      if (source.reads(path.getFileSystem(conf).makeQualified(path))) {
        throw new HivebaseException("--rejects would overwrite the input file " + name + ".");
      }
      open();
    }
  }

  private static String defaultName() {
    DateTimeFormatter time = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS");
    return "rejects-" + time.format(Instant.now().atOffset(ZoneOffset.UTC)) + ".csv";
  }

  private Writer open() throws IOException {
    if (out == null) {
      FileSystem files = path.getFileSystem(conf);
      // The raw one leaves no hidden checksum file beside it.
      FileSystem raw =
          files instanceof LocalFileSystem ? ((LocalFileSystem) files).getRaw() : files;
      try {
        out = new BufferedWriter(new OutputStreamWriter(raw.create(path, true), UTF_8));
      } catch (IOException e) {
        throw new HivebaseException(
            "Cannot write the rejects to "
                + name
                + ": "
                + e.getMessage()
                + ". Nothing was loaded.\nName another file with --rejects.",
            e);
      }
      out.write("file,line,reason,text\n");
    }
    return out;
  }

  @Override
  public void accept(Reject reject) throws IOException {
    String file = quote(source.fileOf(reject.part()));
    long line = source.lineOf(reject.part(), reject.position());
    open()
        .write(
            file + "," + line + "," + quote(reject.reason()) + "," + quote(reject.text()) + "\n");
  }

  private static String quote(String field) {
    boolean plain = field.chars().noneMatch(c -> c == '"' || c == ',' || c == '\n' || c == '\r');
    return plain ? field : '"' + field.replace("\"", "\"\"") + '"';
  }

  @Override
  public void finish() throws IOException {
    close();
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }

  /** The file's name, once it is there. */
  @Nullable String name() {
    return out == null ? null : name;
  }
}
