package io.hivebase.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** What one would write with HBase's client in place of {@code scan} and {@code map}. */
final class PlainClients {
  private PlainClients() {}

  /** The arguments are {@code cells} or {@code columns}, a table, and perhaps a number of rows. */
  public static void main(String[] arguments) throws IOException {
    Scan scan = new Scan().setCacheBlocks(false);
    if (arguments.length > 2) {
      scan.setLimit(Integer.parseInt(arguments[2]));
    }
    try (Connection hbase = ConnectionFactory.createConnection(HBaseConfiguration.create());
        Table table = hbase.getTable(TableName.valueOf(arguments[1]));
        ResultScanner rows = table.getScanner(scan);
        Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8), 1 << 16)) {
      if (arguments[0].equals("cells")) {
        printCells(rows, out);
      } else {
        printColumns(rows, out);
      }
    }
  }

  private static void printCells(ResultScanner rows, Writer out) throws IOException {
    for (Result row : rows) {
      String key = Bytes.toStringBinary(row.getRow());
      for (Cell cell : row.rawCells()) {
        String value = Bytes.toStringBinary(CellUtil.cloneValue(cell));
        out.write(key + "\t" + column(cell) + "\t" + value + "\n");
      }
    }
  }

  private static void printColumns(ResultScanner rows, Writer out) throws IOException {
    Set<String> columns = new TreeSet<>();
    for (Result row : rows) {
      for (Cell cell : row.rawCells()) {
        columns.add(column(cell));
      }
    }
    out.write(String.join("\n", columns) + "\n");
  }

  private static String column(Cell cell) {
    return Bytes.toStringBinary(CellUtil.cloneFamily(cell))
        + ":"
        + Bytes.toStringBinary(CellUtil.cloneQualifier(cell));
  }
}
