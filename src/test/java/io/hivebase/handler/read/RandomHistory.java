package io.hivebase.handler.read;

import static org.apache.hadoop.hbase.util.Bytes.toBytes;

import io.hivebase.testing.Project;
import io.hivebase.testing.TestHBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Row;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;

/** Tables whose files hold old versions, ties, expired cells and every kind of delete marker. */
final class RandomHistory {
  private static final long HOUR = 3_600_000;
  private static final long NOW = System.currentTimeMillis();

  private final Admin admin;
  private final Random random;

  RandomHistory(Admin admin, long seed) {
    this.admin = admin;
    random = new Random(seed);
  }

  void create(TableName name) throws Exception {
    int dayInSeconds = 86_400;
    admin.createTable(
        TableDescriptorBuilder.newBuilder(name)
            // Files stay as they were written, and the daughters of a split keep their references.
            .setCompactionEnabled(false)
            .setColumnFamily(family("a").setDataBlockEncoding(DataBlockEncoding.FAST_DIFF).build())
            .setColumnFamily(
                family("b")
                    .setCompressionType(Compression.Algorithm.GZ)
                    .setTimeToLive(dayInSeconds)
                    .build())
            .setColumnFamily(family("c").setTimeToLive(dayInSeconds).setMinVersions(1).build())
            .build());
    mutate(name);
    bulkLoad(name);
    mutate(name);
  }

  static DirectRead read(TableName table) throws Exception {
    String map = "map<string,string>";
    return new DirectRead(
        table.toString(),
        "k,a,b,c,ts",
        String.join(":", "string", map, map, map, "bigint"),
        ":key,a:,b:,c:,:timestamp");
  }

  private static ColumnFamilyDescriptorBuilder family(String name) {
    return ColumnFamilyDescriptorBuilder.newBuilder(toBytes(name))
        .setMaxVersions(9)
        .setBlocksize(1024);
  }

  /** Adds one file to each family. With so few timestamps, many cells tie across files. */
  void mutate(TableName name) throws Exception {
    List<Row> changes = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      byte[] row = toBytes("r" + random.nextInt(300));
      byte[] family = {(byte) ('a' + random.nextInt(3))};
      byte[] qualifier = toBytes("q".repeat(random.nextInt(3)));
      long time = NOW - HOUR * new int[] {1, 2, 3, 30, 40}[random.nextInt(5)];
      // Family markers have the empty qualifier too, and a server skips those below an old version.
      long written = qualifier.length == 0 ? NOW - HOUR : time;
      Put put =
          new Put(row).addColumn(family, qualifier, written, toBytes("v" + random.nextInt(1000)));
      changes.add(
          switch (random.nextInt(30)) {
            case 0 -> new Delete(row).addFamily(family, time);
            case 1 -> new Delete(row).addFamilyVersion(family, time);
            case 2 -> new Delete(row).addColumns(family, qualifier, time);
            case 3, 4 -> new Delete(row).addColumn(family, qualifier, time);
            case 5, 6 -> put.setTTL(3 * HOUR / 2);
            default -> put;
          });
    }
    try (Table table = TestHBase.connection().getTable(name)) {
      table.batch(changes, new Object[changes.size()]);
    }
    admin.flush(name);
  }

  void bulkLoad(TableName name) throws Exception {
    Path folder = new Path(Project.scratch("history-load").toUri());
    try (HFile.Writer file =
        HFile.getWriterFactoryNoCache(TestHBase.configuration())
            .withPath(folder.getFileSystem(TestHBase.configuration()), new Path(folder, "a/file"))
            .withFileContext(new HFileContextBuilder().build())
            .create()) {
      for (int i = 100; i < 200; i++) {
        file.append(
            new KeyValue(
                toBytes("r" + i), toBytes("a"), toBytes("q"), NOW - HOUR, toBytes("loaded")));
      }
      file.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, toBytes(NOW));
    }
    BulkLoadHFiles.create(TestHBase.configuration()).bulkLoad(name, folder);
  }
}
