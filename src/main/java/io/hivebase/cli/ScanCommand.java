package io.hivebase.cli;

import io.hivebase.HivebaseException;
import java.util.concurrent.Callable;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotEnabledException;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "scan",
    description = {
      "Print an HBase table's cells: key, family:qualifier and value, with tabs between.",
      "Unprintable bytes and the backslash are \\xNN, in the output and in the options."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase scan ns:t --limit 10",
      "  hivebase scan music --columns info:name,info:gender --start 19_song9",
      "  hivebase scan ns:t > cells.tsv    # load --format cells reads it back"
    })
final class ScanCommand implements Callable<Integer> {

  @Spec CommandSpec spec;
  @Mixin TargetOptions options;

  @Parameters(paramLabel = "TABLE", description = "An HBase table, as name or namespace:name.")
  String table;

  @Mixin ScanFlags cells;

  @Override
  public Integer call() throws Exception {
    TableName name = Usage.read(spec, () -> TableNames.hbase(table));
    Scan scan = Usage.read(spec, cells::toScan);
    try (Connection hbase = options.resolve().connectHBase()) {
      new ScanPrinter(hbase, name, ScanPrinter.PIECE_BYTES).print(scan, System.out);
    } catch (TableNotFoundException e) {
      throw new HivebaseException(
          "HBase has no table " + table + ". Check its name and namespace.", e);
    } catch (TableNotEnabledException e) {
      throw new HivebaseException("The HBase table " + table + " is disabled. Enable it first.", e);
    } catch (NoSuchColumnFamilyException e) {
      throw new HivebaseException(table + " lacks a family of --columns " + cells.columns + ".", e);
    }
    return 0;
  }
}
