package io.hivebase.load.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.load.LoadOptions;
import io.hivebase.load.Script;
import io.hivebase.load.commit.TargetTable;
import io.hivebase.load.row.Reject;
import io.hivebase.load.row.RowFiles;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.sort.KeyRanges;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import io.hivebase.mapping.TableMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFilesTest {
  @Test
  void twoAttemptsThatBothFinishCountOnce(@TempDir java.nio.file.Path folder) throws Exception {
    Configuration conf = new Configuration();
    Staging staging = Staging.create(conf, new Path(folder.toString(), "a ${user.name} b"));
    RowLayout layout = new RowLayout(TableMapping.fromImportTsv("t", "HBASE_ROW_KEY,f:a"), false);
    LoadOptions options = new LoadOptions().maxRejects(1);
    LoadPlan plan = new LoadPlan(layout, options, TargetTable.assumed(layout), List.of(), true);
    RowFiles source = new RowFiles(conf, "");
    new JobFiles(staging).writeJob(conf, plan, source, new KeyRanges(List.of()));
    TaskID task = new TaskID("job", 1, TaskType.MAP, 0);

    for (int attempt = 0; attempt < 2; attempt++) {
      JobFiles.of(conf)
          .attempt(
              new TaskAttemptID(task, attempt),
              (saved, job, own) -> {
                Intake intake = new Intake(saved, staging.fs(), own, new AtomicLong(), self -> {});
                intake.read(Script.of(layout.mapping(), false, 2, List.of("k f:a=1", "!bad")), 0);
                return intake.finish();
              });
    }
    List<Reject> rejects = new ArrayList<>();
    Results results = new Results(staging, rejects::add);
    new JobFiles(staging).collect(task, results);

    assertThat(results.finish(options).get(Report.Count.ROWS)).isEqualTo(1);
    assertThat(rejects).extracting(Reject::text).containsExactly("!bad");
  }
}
