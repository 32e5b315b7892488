package io.hivebase.handler.read;

import io.hivebase.handler.read.KeyKind.Key;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * One HBase table of sparse rows with a history of writes and deletes, and a model of what is
 * visible in it. Each kind of key has qualifiers of its own, so to it the other kinds' rows are
 * unmapped.
 */
final class GeneratedTable {
  static final String COLUMNS = "s string, n int, b bigint, m map<string,string>, ts bigint";
  private static final List<String> CELLS = List.of("a:s", "a:n", "b:b", "b:m_x", "b:m_y");
  private static final int ROUNDS = 3;

  private final Random random;
  private final List<Map<String, Key>> keys = new ArrayList<>();

  /** Row, then family:qualifier, then timestamp, to the value as text. */
  private final Map<String, Map<String, TreeMap<Long, String>>> model = new TreeMap<>();

  GeneratedTable(Connection hbase, String name, Random random) throws IOException {
    this.random = random;
    for (KeyKind kind : KeyKind.ALL) {
      Map<String, Key> drawn = new LinkedHashMap<>();
      for (int i = 0; i < 50; i++) {
        Key key = kind.keys().apply(random);
        drawn.put(Bytes.toHex(key.bytes()), key);
      }
      keys.add(drawn);
    }
    TableDescriptorBuilder descriptor = TableDescriptorBuilder.newBuilder(TableName.valueOf(name));
    for (String family : List.of("a", "b")) {
      descriptor.setColumnFamily(
          ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(family))
              .setMaxVersions(ROUNDS)
              .build());
    }
    try (Admin admin = hbase.getAdmin();
        Table table = hbase.getTable(TableName.valueOf(name))) {
      admin.createTable(descriptor.build(), new byte[][] {{0, 0, 0, 5}, {'2'}, {'a', 'b'}, {-1}});
      for (int round = 1; round <= ROUNDS; round++) {
        write(table, round);
        delete(table, round);
        // The last round stays in the memstore.
        if (round < ROUNDS) {
          admin.flush(table.getName());
        }
      }
    }
  }

  static String mapping(int kind) {
    return "%2$s,a:%1$d_s,a:%1$d_n,b:%1$d_b#b,b:%1$d_m_.*,:timestamp"
        .formatted(kind, KeyKind.ALL.get(kind).entry());
  }

  List<Key> keys(int kind) {
    return List.copyOf(keys.get(kind).values());
  }

  /** The visible rows in Hive's text format: the kind, the key's text, and the columns. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (int kind = 0; kind < keys.size(); kind++) {
      for (Map.Entry<String, Key> key : keys.get(kind).entrySet()) {
        StringJoiner line = new StringJoiner("\1").add("" + kind).add(key.getValue().text());
        StringJoiner map = new StringJoiner("\2");
        long newest = 0;
        for (String cell : CELLS) {
          Map.Entry<Long, String> version = versions(key.getKey(), column(kind, cell)).lastEntry();
          newest = version == null ? newest : Math.max(newest, version.getKey());
          if (!cell.contains("m_")) {
            line.add(version == null ? "\\N" : version.getValue());
          } else if (version != null) {
            map.add(cell.substring(4) + "\3" + version.getValue());
          }
        }
        if (newest > 0) {
          lines.add(line.add(map.toString()).add("" + newest).toString());
        }
      }
    }
    return lines;
  }

  private void write(Table table, int round) throws IOException {
    List<Put> puts = new ArrayList<>();
    for (int kind = 0; kind < keys.size(); kind++) {
      for (String row : keys.get(kind).keySet()) {
        for (String cell : CELLS) {
          if (random.nextInt(4) > 0) {
            continue;
          }
          boolean number = cell.endsWith(":n") || cell.endsWith(":b");
          String text = number ? "" + KeyKind.integer(random, 32) : KeyKind.word(random);
          byte[] value =
              cell.endsWith(":b")
                  ? Bytes.toBytes(Long.parseLong(text))
                  : Bytes.toBytes(number && random.nextInt(5) == 0 ? text + ".0" : text);
          long time = 100L * round + random.nextInt(50);
          String[] place = column(kind, cell).split(":");
          puts.add(
              new Put(Bytes.fromHex(row))
                  .addColumn(Bytes.toBytes(place[0]), Bytes.toBytes(place[1]), time, value));
          versions(row, column(kind, cell)).put(time, text);
        }
      }
    }
    table.put(puts);
  }

  private void delete(Table table, int round) throws IOException {
    List<Delete> deletes = new ArrayList<>();
    long time = 100L * round + 50;
    model.forEach((row, cells) -> {
      Delete delete = new Delete(Bytes.fromHex(row));
      if (random.nextInt(15) == 0) {
        delete.addFamily(Bytes.toBytes("a"), time);
        cells.keySet().removeIf(column -> column.startsWith("a:"));
      }
      cells.forEach((column, versions) -> {
        byte[] family = Bytes.toBytes(column.substring(0, 1));
        byte[] qualifier = Bytes.toBytes(column.substring(2));
        int choice = random.nextInt(15);
        if (choice == 0) {
          delete.addColumns(family, qualifier, time);
          versions.clear();
        } else if (choice == 1 && !versions.isEmpty()) {
          // This uncovers the version before.
          delete.addColumn(family, qualifier, versions.pollLastEntry().getKey());
        }
      });
      if (!delete.isEmpty()) {
        deletes.add(delete);
      }
    });
    table.delete(deletes);
  }

  private TreeMap<Long, String> versions(String row, String column) {
    return model
        .computeIfAbsent(row, unused -> new TreeMap<>())
        .computeIfAbsent(column, unused -> new TreeMap<>());
  }

  private static String column(int kind, String cell) {
    return cell.replace(":", ":" + kind + "_");
  }
}
