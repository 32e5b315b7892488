package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.inspect.Proposal;
import io.hivebase.inspect.Sample;
import io.hivebase.inspect.Sampler;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "map",
    description = {
      "Sample an HBase table and print the CREATE EXTERNAL TABLE for it.",
      "Comments say where the sample leaves doubt. No table is changed."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase map ns:users",
      "  hivebase map ns:users --name crm.users > users.hql && hivebase run users.hql"
    })
final class MapCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin TargetOptions options;
  @Mixin SampleOption sample;

  @Parameters(paramLabel = "TABLE", description = "An HBase table, as name or namespace:name.")
  String table;

  @Option(
      names = "--name",
      paramLabel = "DB.TABLE",
      description = "The Hive table to create. Default: ns_t for ns:t.")
  @Nullable String hiveName;

  @Override
  public Integer call() throws Exception {
    int rows = sample.rows(spec);
    TableName name = Usage.read(spec, () -> TableNames.hbase(table));
    if (hiveName != null && !hiveName.matches("(\\w+\\.)?\\w+")) {
      throw new ParameterException(
          spec.commandLine(), "--name takes table or db.table, of letters, digits and _.");
    }
    Target target = options.resolve();
    Sample cells;
    try (Connection hbase = target.connectHBase()) {
      cells =
          Sampler.sample(hbase, name, rows)
              .orElseThrow(() ->
                  new HivebaseException(
                      "HBase has no table " + table + ". Check its name and namespace."));
    }
    String create =
        Proposal.statement(cells, hiveName == null ? Proposal.hiveName(name) : hiveName);
    PrintWriter out = spec.commandLine().getOut();
    target.jar().ifPresent(jar -> out.println("ADD JAR " + jar + ";"));
    out.println(create);
    return 0;
  }
}
