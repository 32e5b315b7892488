package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** One file as it was when the load began. Gives its text as UTF-8. */
final class InputFile {
  /** How much of the text is searched for a header. */
  static final int HEAD = 1 << 20;

  private static final int ASSUMED_COMPRESSION = 5;

  /** The name for messages. */
  final String name;

  final long length;

  private final Storage storage;
  private final Path path;
  private final long modified;
  private final Charset charset;
  private final @Nullable CompressionCodec codec;

  private InputFile(
      Storage storage, String name, Path path, long length, long modified, Charset charset) {
    this.storage = storage;
    this.name = name;
    this.path = path;
    this.length = length;
    this.modified = modified;
    this.charset = charset;
    this.codec = storage.codec(path);
  }

  static InputFile of(Storage storage, String name, FileStatus status, Charset charset) {
    return new InputFile(
        storage, name, status.getPath(), status.getLen(), status.getModificationTime(), charset);
  }

  /** This file in the charset of its byte-order mark, if it has one. */
  InputFile asMarked() throws IOException {
    try (BOMInputStream in = withoutMark(bytes(0, length))) {
      return in.hasBOM()
          ? new InputFile(
              storage, name, path, length, modified, Charset.forName(in.getBOMCharsetName()))
          : this;
    }
  }

  private static BOMInputStream withoutMark(InputStream in) throws IOException {
    return new BOMInputStream(
        in,
        ByteOrderMark.UTF_8,
        ByteOrderMark.UTF_16LE,
        ByteOrderMark.UTF_16BE,
        ByteOrderMark.UTF_32LE,
        ByteOrderMark.UTF_32BE);
  }

  /** The text between two offsets. A file that cannot be split is read from 0 to its length. */
  InputStream text(long start, long end) throws IOException {
    InputStream in = start == 0 ? withoutMark(bytes(0, end)) : bytes(start, end);
    return charset.equals(UTF_8) ? in : new Utf8Stream(in, charset);
  }

  InputStream bytes(long start, long end) throws IOException {
    FSDataInputStream in = storage.fileSystem(path).open(path);
    try {
      if (start > 0) {
        in.seek(start);
      }
      InputStream bounded = new BoundedInputStream(in, end - start);
      return new Named(
          codec == null || length == 0 ? bounded : WholeBlocks.decompress(bounded, codec, name));
    } catch (IOException | RuntimeException e) {
      // A codec whose native library is missing throws a plain RuntimeException.
      in.close();
      throw unreadable(name, e);
    }
  }

  static HivebaseException unreadable(String name, Exception cause) {
    return new HivebaseException(
        "Cannot read " + name + ": " + cause.getMessage() + ". Nothing was loaded.", cause);
  }

  byte[] head() throws IOException {
    try (InputStream in = text(0, length)) {
      ByteArrayOutputStream head = new ByteArrayOutputStream();
      IOUtils.copyLarge(in, head, 0, HEAD);
      return head.toByteArray();
    }
  }

  /** Whether lines, and for CSV also quotes and delimiters, can be found in the raw bytes. */
  boolean isSplittable(Format format) {
    return codec == null
        && (charset.equals(UTF_8)
            || (format != Format.CSV
                && charset.canEncode()
                && !charset.name().matches(".*(2022|5022).*")
                && Arrays.equals("\r\n".getBytes(charset), new byte[] {'\r', '\n'})));
  }

  long estimatedSize() {
    return codec == null ? length : length * ASSUMED_COMPRESSION;
  }

  boolean isAt(Path other) throws IOException {
    return isLocal()
        ? other.equals(new Path(new File(path.toUri()).getCanonicalFile().toURI()))
        : other.equals(path);
  }

  Path root() {
    return new Path(path, "/");
  }

  boolean isLocal() {
    return "file".equals(path.toUri().getScheme());
  }

  /** Whether the name has this extension, before that of any codec. */
  boolean is(String extension) {
    String suffix = "." + extension + (codec == null ? "" : codec.getDefaultExtension());
    return path.getName().toLowerCase(Locale.ROOT).endsWith(suffix);
  }

  void checkUnchanged() throws IOException {
    FileStatus now = storage.fileSystem(path).getFileStatus(path);
    if (now.getLen() != length || now.getModificationTime() != modified) {
      throw new HivebaseException(
          name + " changed while it was read. Nothing was loaded.\nLoad it when it is complete.");
    }
  }

  void save(Properties into, String prefix) {
    into.setProperty(prefix + "name", name);
    into.setProperty(prefix + "uri", path.toUri().toString());
    into.setProperty(prefix + "length", String.valueOf(length));
    into.setProperty(prefix + "modified", String.valueOf(modified));
    into.setProperty(prefix + "charset", charset.name());
  }

  static InputFile restore(Storage storage, Properties saved, String prefix) {
    return new InputFile(
        storage,
        saved.getProperty(prefix + "name", ""),
        new Path(URI.create(saved.getProperty(prefix + "uri"))),
        Long.parseLong(saved.getProperty(prefix + "length")),
        Long.parseLong(saved.getProperty(prefix + "modified")),
        Charset.forName(saved.getProperty(prefix + "charset")));
  }

  /** Neither codecs nor file systems say which file is damaged. */
  private final class Named extends ProxyInputStream {
    Named(InputStream in) {
      super(in);
    }

    @Override
    protected void handleIOException(IOException e) {
      throw unreadable(name, e);
    }
  }
}
