package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Where the parts of this copy of hivebase lie. */
final class Installation {
  private static final String HOME = "hivebase.home";

  private Installation() {}

  /** False under {@code hadoop jar} and Oozie, which have the jar alone. */
  static boolean isWhole() {
    return System.getProperty(HOME) != null;
  }

  /** A file or folder beside {@code bin}. */
  static Path resolve(String name) {
    if (!isWhole()) {
      throw new HivebaseException("This command needs the whole package. Run it as bin/hivebase.");
    }
    return Paths.get(System.getProperty(HOME), name);
  }

  /** The java command that runs this process. */
  static String java() {
    return Paths.get(System.getProperty("java.home"), "bin", "java").toString();
  }

  static Path jar() {
    try {
      return Paths.get(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
