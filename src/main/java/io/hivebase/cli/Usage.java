package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Tells a wrong call, which exits 2 and reaches no server, from a failure. */
final class Usage {
  private Usage() {}

  /** Validates a command's arguments. What the validator rejects is a usage error. */
  static void validate(CommandSpec command, Runnable validator) {
    read(
        command,
        () -> {
          validator.run();
          return true;
        });
  }

  /** Reads a command's arguments. What the reader refuses is a wrong call. */
  static <T> T read(CommandSpec command, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (HivebaseException wrong) {
      throw new ParameterException(command.commandLine(), wrong.getMessage(), wrong);
    }
  }
}
