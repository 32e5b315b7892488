package io.hivebase.cli;

import io.hivebase.inspect.Check;
import io.hivebase.mapping.TableMapping;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.apache.hadoop.hbase.client.Connection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = {
      "Hold a Hive table's mapping against the cells in HBase, and say what is wrong.",
      "It also says what DROP TABLE would delete. Exits 1 on a finding. No table is changed."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  hivebase check crm.users", "  hivebase check crm.users --sample 100000"})
final class CheckCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin TargetOptions options;
  @Mixin SampleOption sample;

  @Parameters(paramLabel = "TABLE", description = "A Hive table, as name or database.name.")
  String table;

  @Override
  public Integer call() throws Exception {
    int rows = sample.rows(spec);
    String name = Usage.read(spec, () -> TableNames.hive(table));
    Target target = options.resolve();
    Future<TableMapping> mapping = Background.call(() -> HiveTables.mapping(target, name));
    try (Connection hbase = target.connectHBase()) {
      Check check = Check.of(mapping.get(), hbase, rows);
      spec.commandLine().getOut().println(check.report());
      return check.foundSomething() ? 1 : 0;
    }
  }
}
