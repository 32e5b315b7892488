package io.hivebase.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "beeline",
    description = "Run the real beeline, connected, with the variable jar set.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase beeline",
      "  hivebase beeline -e 'SHOW TABLES'",
      "  hivebase beeline -i hql/functions.hql"
    })
final class BeelineCommand implements Callable<Integer> {
  @Mixin TargetOptions options;

  @Parameters(paramLabel = "ARGS", description = "For beeline.")
  List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    Target target = options.resolve();
    List<String> all = target.hiveSettings();
    target.jar().ifPresent(jar -> Collections.addAll(all, "--hivevar", "jar=" + jar));
    all.addAll(arguments);
    return new Beeline(target.hive()).run(all) ? 0 : 1;
  }
}
