package io.hivebase.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The option that selects the Hive version of a new sandbox. */
final class HiveVersionOption {
  @Option(
      names = "--hive",
      paramLabel = "3|4",
      description = "The Hive of a new sandbox: 3.1.3 or 4.2.1. Default: 4, or 3 before Java 21.")
  @Nullable Integer version;

  @Nullable Integer getVersion(CommandSpec command) {
    if (version != null && version != 3 && version != 4) {
      throw new ParameterException(command.commandLine(), "--hive must be 3 or 4.");
    }
    return version;
  }
}
