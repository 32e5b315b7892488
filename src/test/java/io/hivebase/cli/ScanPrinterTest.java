package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.CellText;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

class ScanPrinterTest {
  private static final TableName TABLE = TableName.valueOf("printed");
  private final Random random = new Random(41);

  @Test
  void piecesAddUpToOnePlainScan() throws Exception {
    new RawTables(TestHBase.connection()).create(TABLE.getNameAsString(), "f", "g");
    try (Table table = TestHBase.connection().getTable(TABLE)) {
      List<Put> puts = new ArrayList<>();
      for (int i = 0; i < 6000; i++) {
        byte[] family = Bytes.toBytes(random.nextInt(4) == 0 ? "g" : "f");
        byte[] value = bytes(random.nextInt(200) == 0 ? 5000 : 10);
        puts.add(new Put(key()).addColumn(family, bytes(1), value));
      }
      table.put(puts);
      for (int round = 0; round < 24; round++) {
        Scan scan = new Scan();
        if (round % 2 == 1) {
          List<byte[]> ends = new ArrayList<>(List.of(key(), key()));
          ends.sort(Bytes.BYTES_COMPARATOR);
          scan.withStartRow(ends.get(0)).withStopRow(ends.get(1));
        }
        if (round % 3 == 1) {
          scan.addFamily(Bytes.toBytes("g"));
        }
        if (round % 5 == 4) {
          scan.setLimit(1 + random.nextInt(2000));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new ScanPrinter(TestHBase.connection(), TABLE, 1000 + random.nextInt(20_000))
            .print(scan, new PrintStream(out));
        assertThat(out.toString(UTF_8)).as("%s", scan).isEqualTo(plainly(table, scan));
      }
    }
  }

  /** Clusters of keys, with prefixes of one another and the ends of the key space among them. */
  private byte[] key() {
    return switch (random.nextInt(5)) {
      case 0 -> bytes(1 + random.nextInt(3));
      case 1 -> Bytes.toBytes("a long common prefix/" + random.nextInt(2000));
      case 2 -> Bytes.toBytes((long) random.nextInt(1000));
      case 3 -> Bytes.toBytes(-1 - random.nextInt(1000));
      default -> Bytes.padTail(Bytes.toBytes("z"), random.nextInt(40));
    };
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static String plainly(Table table, Scan scan) throws IOException {
    StringBuilder lines = new StringBuilder();
    try (ResultScanner rows = table.getScanner(scan)) {
      for (Result row : rows) {
        for (Cell cell : row.rawCells()) {
          lines.append(text(row.getRow()) + "\t" + text(CellUtil.cloneFamily(cell)) + ":");
          lines.append(text(CellUtil.cloneQualifier(cell)) + "\t");
          lines.append(text(CellUtil.cloneValue(cell)) + "\n");
        }
      }
    }
    return lines.toString();
  }

  private static String text(byte[] bytes) {
    ByteSink text = new ByteSink();
    CellText.escape(bytes, 0, bytes.length, text);
    return new String(text.toByteArray(), UTF_8);
  }
}
