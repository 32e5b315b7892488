package io.hivebase.testing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/** HBase tables through the plain client. A cell is {@code "row family:qualifier=value"}. */
public record RawTables(Connection hbase) {
  /** Makes the namespace too, and replaces a table of that name. */
  public void create(String table, String... families) throws IOException {
    drop(table);
    TableName name = TableName.valueOf(table);
    TableDescriptorBuilder descriptor = TableDescriptorBuilder.newBuilder(name);
    for (String family : families) {
      descriptor.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family));
    }
    try (Admin admin = hbase.getAdmin()) {
      if (!List.of(admin.listNamespaces()).contains(name.getNamespaceAsString())) {
        admin.createNamespace(NamespaceDescriptor.create(name.getNamespaceAsString()).build());
      }
      admin.createTable(descriptor.build());
    }
  }

  public boolean exists(String table) throws IOException {
    try (Admin admin = hbase.getAdmin()) {
      return admin.tableExists(TableName.valueOf(table));
    }
  }

  public void drop(String table) throws IOException {
    TableName name = TableName.valueOf(table);
    try (Admin admin = hbase.getAdmin()) {
      if (admin.tableExists(name)) {
        if (admin.isTableEnabled(name)) {
          admin.disableTable(name);
        }
        admin.deleteTable(name);
      }
    }
  }

  /** Text is UTF-8, and {@code \xNN} is one byte. */
  public void put(String table, String... cells) throws IOException {
    List<Put> puts = new ArrayList<>();
    for (String cell : cells) {
      int space = cell.indexOf(' ');
      int colon = cell.indexOf(':', space);
      int equals = cell.indexOf('=', colon);
      puts.add(
          new Put(bytes(cell.substring(0, space)))
              .addColumn(
                  bytes(cell.substring(space + 1, colon)),
                  bytes(cell.substring(colon + 1, equals)),
                  bytes(cell.substring(equals + 1))));
    }
    try (Table open = hbase.getTable(TableName.valueOf(table))) {
      open.put(puts);
    }
  }

  /** The newest cells in order, with all but printable ASCII as {@code \xNN}. */
  public List<String> cells(String table) throws IOException {
    List<String> cells = new ArrayList<>();
    try (Table open = hbase.getTable(TableName.valueOf(table));
        ResultScanner rows = open.getScanner(new Scan())) {
      for (Result row : rows) {
        for (Cell cell : row.rawCells()) {
          cells.add(
              "%s %s:%s=%s"
                  .formatted(
                      Bytes.toStringBinary(row.getRow()),
                      Bytes.toStringBinary(CellUtil.cloneFamily(cell)),
                      Bytes.toStringBinary(CellUtil.cloneQualifier(cell)),
                      Bytes.toStringBinary(CellUtil.cloneValue(cell))));
        }
      }
    }
    return cells;
  }

  /** The number of cells and a hash of them without timestamps, to compare large tables. */
  public String digest(String table) throws IOException, NoSuchAlgorithmException {
    MessageDigest hash = MessageDigest.getInstance("SHA-256");
    long count = 0;
    try (Table open = hbase.getTable(TableName.valueOf(table));
        ResultScanner rows = open.getScanner(new Scan().setCacheBlocks(false))) {
      for (Result row : rows) {
        hash.update(row.getRow());
        for (Cell cell : row.rawCells()) {
          hash.update(cell.getFamilyArray(), cell.getFamilyOffset(), cell.getFamilyLength());
          hash.update(
              cell.getQualifierArray(), cell.getQualifierOffset(), cell.getQualifierLength());
          hash.update((byte) cell.getValueLength());
          hash.update(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
          count++;
        }
      }
    }
    return count + " cells, " + HexFormat.of().formatHex(hash.digest());
  }

  private static byte[] bytes(String text) {
    return Bytes.toBytesBinary(
        new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
  }
}
