package io.hivebase.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** How many rows map and check look at. */
final class SampleOption {
  private static final int MAX_ROWS = 1_000_000;

  @Option(names = "--sample", paramLabel = "ROWS", description = "Rows to look at. Default: 10000.")
  int rows = 10_000;

  int rows(CommandSpec command) {
    if (rows < 1 || rows > MAX_ROWS) {
      throw new ParameterException(
          command.commandLine(), "--sample must be from 1 to " + MAX_ROWS + ".");
    }
    return rows;
  }
}
