package io.hivebase.handler.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedRowsTest {
  private final JobConf job = new JobConf();
  private final Properties table = new Properties();

  private Receipts receipts;

  @BeforeEach
  void plan(@TempDir java.nio.file.Path folder) throws IOException {
    String session = folder.resolve("a b").toUri().toString();
    job.set("hive.exec.plan", session + "/hive_2027-01-01_00-00-00_000_1-1/-mr-10001/plan");
    table.put(Receipts.PROPERTY, session + "/receipts");
    receipts = Receipts.ofSink(job, table);
    receipts.reset();
  }

  private RecordWriter write(String vertex, String attempt, int rows) throws IOException {
    job.set(Operator.CONTEXT_NAME_KEY, vertex);
    job.set("mapred.task.id", "attempt_1_0001_m_" + attempt);
    RecordWriter writer =
        new StagingOutputFormat()
            .getHiveRecordWriter(job, new Path("/t"), BytesWritable.class, false, table, null);
    for (int i = 0; i < rows; i++) {
      writer.write(new BytesWritable(new byte[] {0, 0, 0, 1, 'k', 0}));
    }
    return writer;
  }

  private StagedRows staged() throws IOException {
    return StagedRows.of(job, receipts);
  }

  @Test
  void retriedAndSpeculativeAttemptsAddNothingTwice() throws IOException {
    write("Map 1", "000000_0", 9).close(true);
    write("Map 1", "000000_1", 5).close(false);
    StagedRows once = staged();
    assertThat(once.files()).hasSize(1);

    write("Map 1", "000000_2", 5).close(false);
    write("Map 1", "000000_3", 2).close(false);
    RecordWriter stillRunning = write("Map 1", "000000_4", 9);
    assertThat(staged().files()).hasSize(1);
    assertThat(staged().bytes()).isEqualTo(once.bytes());
    stillRunning.close(true);
  }

  @Test
  void aStagedFileThatIsGoneIsNotTakenForNoRows() throws IOException {
    assertThat(staged().files()).isEmpty();
    write("Map 1", "000000_0", 1).close(false);
    Path file = staged().files().get(0);
    file.getFileSystem(job).delete(file, false);
    assertThatThrownBy(this::staged).hasMessageContainingAll(file + " is missing", "scratchdir");
  }

  @Test
  void neitherTasksNorTheCommitGoOnWithoutTheSessionsFolder() throws IOException {
    receipts.remove();
    assertThatThrownBy(() -> write("Map 1", "000000_0", 1).close(false))
        .hasMessageContaining("is missing");
    assertThatThrownBy(this::staged).hasMessageContaining("is missing");
  }

  @Test
  void tasksOfSeveralVerticesAreAllKept() throws IOException {
    write("Map 1", "000000_0", 1).close(false);
    write("Map 1", "000001_0", 1).close(false);
    write("Map 2", "000000_0", 1).close(false);
    assertThat(staged().files()).hasSize(3);
  }
}
