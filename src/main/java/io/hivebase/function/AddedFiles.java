package io.hivebase.function;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Reads the word lists that the connection was given with ADD FILE, and no other file. */
final class AddedFiles {
  private static final int MAX_MEGABYTES = 32;

  private AddedFiles() {}

  /** The text of the file with the same last name as {@code path}. */
  static String read(String path) {
    String name = new File(path).getName();
    SessionState session = SessionState.get();
    List<File> matches = new ArrayList<>();
    if (session != null) {
      for (String added : session.list_resource(SessionState.ResourceType.FILE, null)) {
        File file = new File(added.replaceFirst("^file:", ""));
        if (file.getName().equals(name)) {
          matches.add(file);
        }
      }
    }
    if (matches.size() != 1) {
      throw new HivebaseException(
          matches.isEmpty()
              ? "no file named " + name + " was added. Run ADD FILE with its path first."
              : "several files named " + name + " were added. Keep one, with DELETE FILE.");
    }
    return text(matches.get(0));
  }

  private static String text(File file) {
    if (file.length() > MAX_MEGABYTES << 20) {
      throw new HivebaseException(
          file.getName() + " is larger than a list may be (" + MAX_MEGABYTES + " MB).");
    }
    try {
      byte[] bytes = Files.readAllBytes(file.toPath());
      // FE and FF start a UTF-16 byte order mark, and never UTF-8.
      Charset charset = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE ? UTF_16 : UTF_8;
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new HivebaseException(file.getName() + " is not UTF-8. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new HivebaseException("cannot read " + file + ": " + e, e);
    }
  }
}
