package io.hivebase.cli;

import io.hivebase.load.Progress;
import java.io.PrintWriter;

/** One line on a terminal that is written over as a load goes on. */
final class ProgressLine implements Progress, AutoCloseable {
  private static final String ERASE = "\r\033[K";

  private final PrintWriter out;
  private final boolean terminal;
  private String shown = "";

  ProgressLine(PrintWriter out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  @SuppressWarnings("SystemConsoleNull") // Java 8 has no other test.
  static ProgressLine on(PrintWriter err) {
    return new ProgressLine(err, System.console() != null);
  }

  @Override
  public synchronized void report(String stage, double fraction) {
    String line = terminal ? stage + " " + (int) (100 * Math.min(fraction, 1)) + "%" : "";
    if (!line.equals(shown)) {
      shown = line;
      out.print(ERASE + line);
      out.flush();
    }
  }

  @Override
  public synchronized void close() {
    if (!shown.isEmpty()) {
      shown = "";
      out.print(ERASE);
      out.flush();
    }
  }
}
