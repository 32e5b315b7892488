package io.hivebase.load.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import java.lang.reflect.Field;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class LocalFilesTest {
  @Test
  void hadoopKeepsNoHoldOnTheClassAndSoOnAConnectionsJar() throws Exception {
    Staging staging = Staging.create(new Configuration(), new Path(Project.scratch("fs").toUri()));
    staging.publish(staging.work("note"), new Fields().put("a", 1));
    assertThat(staging.read(staging.work("note")).number("a")).isEqualTo(1);

    Field statistics = FileSystem.class.getDeclaredField("statisticsTable");
    statistics.setAccessible(true);
    assertThat(((Map<?, ?>) statistics.get(null)).containsKey(staging.fs().getClass())).isFalse();
  }
}
