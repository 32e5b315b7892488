package io.hivebase.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

class SamplerTest {
  @Test
  void aLargeTableIsSampledInEveryRegionAndAllAlongEach() throws IOException {
    TableName name = TableName.valueOf("sampled");
    try (Admin admin = TestHBase.connection().getAdmin();
        Table table = TestHBase.connection().getTable(name)) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(name)
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of("f"))
              .build(),
          new byte[][] {Bytes.toBytes(100), Bytes.toBytes(10_000), Bytes.toBytes(50_000)});
      table.put(
          IntStream.range(0, 20_000)
              .mapToObj(
                  i -> new Put(Bytes.toBytes(i)).addColumn(new byte[] {'f'}, null, new byte[1]))
              .toList());

      Sample sample = Sampler.sample(TestHBase.connection(), name, 500).orElseThrow();
      List<Integer> keys = sample.keys.stream().map(key -> Bytes.toInt(key.row)).toList();
      assertThat(sample).hasToString("500 rows from 3 regions of sampled");
      assertThat(keys).doesNotHaveDuplicates().contains(0, 100, 9_999, 10_000, 19_999);
      assertThat(keys.stream().map(key -> key / 1000).distinct()).hasSize(20);

      assertThat(Sampler.sample(TestHBase.connection(), name, 20_000).orElseThrow())
          .hasToString("all of sampled (20000 rows)");

      admin.disableTable(name);
      assertThatThrownBy(() -> Sampler.sample(TestHBase.connection(), name, 500))
          .hasMessage("The HBase table sampled is disabled. Enable it first.");
      admin.deleteTable(name);
    }
    assertThat(Sampler.sample(TestHBase.connection(), name, 500)).isEmpty();
  }
}
