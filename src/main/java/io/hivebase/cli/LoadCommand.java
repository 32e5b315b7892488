package io.hivebase.cli;

import io.hivebase.HivebaseException;
import io.hivebase.load.DuplicateKeyException;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.LoadResult;
import io.hivebase.load.Loader;
import io.hivebase.load.NewTables;
import io.hivebase.load.RejectedException;
import io.hivebase.load.input.FileSource;
import io.hivebase.load.input.Format;
import io.hivebase.load.input.InputFiles;
import io.hivebase.load.input.InputOptions;
import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Scope;
import io.hivebase.settings.Setting;
import io.hivebase.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "load",
    description = "Load files into an HBase table. A bad record leaves the table as it was.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase load users.csv --table shop.users",
      "  hivebase load 'hdfs:///in/*.csv.gz' --table users --replace",
      "  hivebase load users.csv --table users --max-rejects 100 --rejects bad.csv",
      "  hivebase load users.tsv --hbase-table ns:users --create \\",
      "      --columns HBASE_ROW_KEY,f:name,f:age",
      "  hivebase load cells.txt --format cells --hbase-table ns:users",
      "  hivebase load users.csv --table users --prepare staged"
    })
final class LoadCommand implements Callable<Integer> {
  private static final int NOTES = 5;

  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files, folders or globs, local or on HDFS, plain or compressed.")
  List<String> arguments;

  @Mixin TableFlags table;
  @Mixin InputFlags input;
  @Mixin WriteFlags write;

  @Option(names = "--json", description = "Print the summary as JSON.")
  boolean json;

  @Mixin TargetOptions targetOptions;

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // One call is only there to warm up.
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    rejectImportTsvOptions(targetOptions.settings.entrySet());
    Usage.validate(spec, this::rejectTableSettings);
    boolean cells = input.format == Format.CELLS;
    String hiveTable = Usage.read(spec, () -> table.check(cells)).orElse(null);
    InputOptions reading =
        Usage.read(spec, () -> input.toOptions(write.replace)).untyped(hiveTable == null);
    LoadOptions options = Usage.read(spec, write::toOptions).cells(cells);
    Target target = targetOptions.resolve();
    // Connecting is mostly loading classes and waiting, so the connections are made side by side.
    Future<TableMapping> fromHive =
        hiveTable == null ? null : Background.call(() -> HiveTables.mapping(target, hiveTable));
    rejectImportTsvOptions(target.configuration());
    Future<InputFiles> files =
        Background.call(() -> InputFiles.list(target.configuration(), arguments, input.encoding));
    try (Connection hbase = target.connectHBase();
        Admin admin = hbase.getAdmin()) {
      // The first call to the master takes long, and need not wait for Hive.
      Background.call(admin::getSecurityCapabilities);
      TableMapping mapping = fromHive == null ? table.untypedMapping(admin, cells) : fromHive.get();
      FileSource source = new FileSource(files.get(), mapping, reading);
      tell(source.notes());
      try (RejectFile rejects = new RejectFile(write.rejects, source, target.configuration())) {
        if (provideTable(admin, mapping)) {
          spec.commandLine()
              .getErr()
              .println("Created the HBase table " + mapping.tableName() + ".");
        }
        LoadResult result = load(hbase, mapping, source, options.rejects(rejects));
        String status = write.dryRun ? "checked" : write.prepare != null ? "prepared" : "loaded";
        new LoadSummary(status, result)
            .with("rejects", rejects.name())
            .with("folder", write.prepare)
            .print(spec.commandLine(), json);
        if (result.loaded() == 0 && result.rejected() > 0) {
          throw new HivebaseException("Every record was rejected. Check the format and the table.");
        }
      }
    }
    return 0;
  }

  private void rejectImportTsvOptions(Iterable<Map.Entry<String, String>> settings) {
    Usage.validate(spec, () -> ImportTsvOptions.rejectAny(settings));
  }

  /** Makes sure that the table is there, or would be. True if this call made it. */
  private boolean provideTable(Admin admin, TableMapping mapping) throws IOException {
    TableName name = TableNames.hbase(mapping.tableName());
    if (admin.tableExists(name) || (table.create && write.dryRun)) {
      return false;
    }
    if (!table.create) {
      throw new HivebaseException(
          "HBase has no table " + name + ". Check the name, or make it with --create.");
    }
    TableDescriptorBuilder descriptor = TableDescriptorBuilder.newBuilder(name);
    mapping.families().forEach(family -> descriptor.setColumnFamily(NewTables.family(family)));
    try {
      NewTables.create(admin, descriptor.build());
      return true;
    } catch (TableExistsException madeByAnotherLoad) {
      return false;
    }
  }

  private void rejectTableSettings() {
    for (String name : targetOptions.settings.keySet()) {
      Setting setting = Settings.findSetting(name);
      if (setting != null && setting.getScope() != Scope.SESSION) {
        throw new HivebaseException(
            name
                + " applies to HQL statements, not to load. Remove it, or use --on-duplicate,"
                + " --write, --no-snapshot or --create.");
      }
    }
  }

  private void tell(List<String> notes) {
    PrintWriter err = spec.commandLine().getErr();
    notes.stream().limit(NOTES).forEach(err::println);
    if (notes.size() > NOTES) {
      err.println("... and " + (notes.size() - NOTES) + " more.");
    }
  }

  private LoadResult load(
      Connection hbase, TableMapping mapping, FileSource source, LoadOptions options)
      throws IOException {
    try (ProgressLine progress = ProgressLine.on(spec.commandLine().getErr())) {
      return new Loader(hbase).load(mapping, source, options.progress(progress));
    } catch (RejectedException e) {
      throw new HivebaseException(e.getMessage() + "\n" + remedy(e, source), e);
    } catch (DuplicateKeyException e) {
      throw new HivebaseException(
          e.getMessage() + "\nPick a winner with --on-duplicate first or last.", e);
    }
  }

  private String remedy(RejectedException rejected, FileSource source) {
    String names = source.namesIfHeadless(rejected.first().part(), rejected.first().position());
    return (write.maxRejects == 0
            ? "Fix the line, or set such lines aside with --max-rejects."
            : "There are more bad records than the "
                + write.maxRejects
                + " that --max-rejects allows.")
        + (names.isEmpty()
            ? ""
            : "\nIf it is a header, use the names " + names + ", or say --skip-lines.");
  }
}
