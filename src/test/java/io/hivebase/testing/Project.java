package io.hivebase.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The checkout under test. */
public final class Project {
  private Project() {}

  public static Path path(String name) {
    return Path.of(System.getProperty("hivebase.home"), name);
  }

  /** A new folder under target. */
  public static Path scratch(String prefix) {
    try {
      return Files.createTempDirectory(Files.createDirectories(path("target/scratch")), prefix);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
