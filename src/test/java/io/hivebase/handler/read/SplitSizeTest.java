package io.hivebase.handler.read;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitSizeTest {
  @ParameterizedTest
  @CsvSource({
    "200, 200, 1, 1",
    "200, 200, 2, 2",
    "200, 200, 1000, 4",
    "200, 800, 2, 1",
    "1000, 1000, 0, 5",
    "0, 0, 2, 1"
  })
  void aRegionIsCutForIdleTasksOrHivesLimit(long megabytes, long total, int tasks, int parts) {
    SplitSize size = new SplitSize(new Configuration(false), total << 20, tasks);
    assertThat(size.parts(megabytes << 20)).isEqualTo(parts);
  }
}
