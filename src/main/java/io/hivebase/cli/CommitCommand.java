package io.hivebase.cli;

import io.hivebase.load.LoadResult;
import io.hivebase.load.Loader;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Connection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "commit",
    description = "Load a folder that 'load --prepare' or an interrupted load left.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase load users.csv --table users --prepare staged",
      "  hivebase commit staged"
    })
final class CommitCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The folder. It names its table itself.")
  String folder;

  @Option(names = "--json", description = "Print the summary as JSON.")
  boolean json;

  @Mixin TargetOptions targetOptions;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path staged = Usage.read(spec, () -> WriteFlags.folder(folder));
    LoadResult result;
    try (Connection hbase = targetOptions.resolve().connectHBase()) {
      result = new Loader(hbase).commit(staged);
    }
    new LoadSummary("loaded", result).print(spec.commandLine(), json);
    return 0;
  }
}
