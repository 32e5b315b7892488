package io.hivebase.load.input;

import io.hivebase.HivebaseException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/** The files that a load's arguments name, each once, in order. */
public final class InputFiles {
  private final Storage storage;
  private final Charset charset;
  private final Map<Path, InputFile> files = new LinkedHashMap<>();

  private InputFiles(Storage storage, Charset charset) {
    this.storage = storage;
    this.charset = charset;
  }

  /**
   * Expands files, folders and globs. An argument with no scheme is looked for on this machine and
   * on the default file system.
   */
  public static InputFiles list(Configuration conf, List<String> arguments, Charset charset) {
    InputFiles found = new InputFiles(new Storage(conf), charset);
    boolean remote = !"file".equals(FileSystem.getDefaultUri(conf).getScheme());
    for (String argument : arguments) {
      try {
        int count = 0;
        for (FileStatus match : found.matches(argument, remote)) {
          count += found.add(match, argument);
        }
        if (count == 0) {
          throw new HivebaseException(
              argument + " holds no file to load. Names that start with _ or . are passed over.");
        }
      } catch (IOException | IllegalArgumentException e) {
        throw InputFile.unreadable(argument, e);
      }
    }
    return found;
  }

  private List<FileStatus> matches(String argument, boolean remote) throws IOException {
    List<FileStatus> matches = new ArrayList<>();
    if (argument.matches("[A-Za-z][A-Za-z0-9+.-]*:/.*")) {
      matches.addAll(expand(new Path(argument)));
    } else if (!argument.isEmpty()) {
      matches.addAll(expand(new Path(new File(argument).getAbsoluteFile().toURI())));
      List<FileStatus> others = new ArrayList<>();
      if (remote && !argument.contains(":")) {
        others = expand(new Path(argument));
      }
      if (!matches.isEmpty() && !others.isEmpty()) {
        throw new HivebaseException(
            String.format(
                "%s is both %s and %s. Give the one you mean with its scheme.",
                argument, matches.get(0).getPath(), others.get(0).getPath()));
      }
      matches.addAll(others);
    }
    if (matches.isEmpty()) {
      throw new HivebaseException(argument + ": no such file or folder.");
    }
    return matches;
  }

  private List<FileStatus> expand(Path path) throws IOException {
    FileSystem system = storage.fileSystem(path);
    List<FileStatus> matches = new ArrayList<>();
    if (system.exists(path)) {
      matches.add(system.getFileStatus(path));
    } else if (path.toUri().getPath().matches(".*[*?\\[{].*")) {
      // FileSystem.globStatus fails in any folder where some name has a colon.
      GlobFilter glob = new GlobFilter(path.getName());
      for (FileStatus parent : expand(path.getParent())) {
        if (parent.isDirectory()) {
          Arrays.stream(system.listStatus(parent.getPath(), glob))
              .filter(child -> !glob.hasPattern() || isVisible(child))
              .sorted()
              .forEach(matches::add);
        }
      }
    }
    return matches;
  }

  private static boolean isVisible(FileStatus status) {
    String name = status.getPath().getName();
    return !name.startsWith("_") && !name.startsWith(".");
  }

  private int add(FileStatus status, String argument) throws IOException {
    Path path = status.getPath();
    if (status.isDirectory()) {
      FileStatus[] children = children(path);
      Arrays.sort(children, Comparator.comparing(FileStatus::getPath));
      int count = 0;
      for (FileStatus child : children) {
        count += isVisible(child) ? add(child, argument) : 0;
      }
      return count;
    }
    String name = nameOf(path, argument);
    if (isLocal(path) && !new File(path.toUri()).isFile()) {
      throw new HivebaseException(
          name + " is a pipe or a device, and a load reads its input twice. Save it as a file.");
    }
    files.putIfAbsent(path, InputFile.of(storage, name, status, charset));
    return 1;
  }

  private FileStatus[] children(Path folder) throws IOException {
    FileStatus[] children = storage.fileSystem(folder).listStatus(folder);
    // Hadoop passes over a link that leads nowhere.
    String[] names = isLocal(folder) ? new File(folder.toUri()).list() : null;
    for (String name : names == null ? new String[0] : names) {
      File child = new File(new File(folder.toUri()), name);
      if (!child.exists() && !name.startsWith(".") && !name.startsWith("_")) {
        throw new HivebaseException(child + " is a link that leads nowhere.");
      }
    }
    return children;
  }

  private static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  /** Local files under the working folder keep the short name that the user gave. */
  private static String nameOf(Path path, String argument) {
    if (!isLocal(path)) {
      return path.toString();
    }
    String name = path.toUri().getPath();
    String here = new File("").getAbsolutePath() + "/";
    return !argument.startsWith("/") && name.startsWith(here)
        ? name.substring(here.length())
        : name;
  }

  List<InputFile> files() {
    return new ArrayList<>(files.values());
  }
}
