package io.hivebase.bench;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.mapreduce.TableMapper;
import org.apache.hadoop.hbase.mapreduce.TableReducer;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** The MapReduce jobs that a tutorial would show, with a combiner and on all cores. */
record TutorialJobs(Configuration settings) {
  private static final byte[] FAMILY = Bytes.toBytes("f");
  private static final LongWritable ONE = new LongWritable(1);

  void countCells(String source, String result) throws Exception {
    sumInto(result, fromTable(source, new Scan().addFamily(FAMILY), CellWords.class));
  }

  void countFiles(Path folder, String result) throws Exception {
    sumInto(result, fromFiles(folder, LineWords.class));
  }

  void countUsers(String source, String result) throws Exception {
    Job job = fromTable(source, new Scan().setFilter(new FirstKeyOnlyFilter()), Users.class);
    job.getConfiguration().setBoolean("binary", true);
    sumInto(result, job);
  }

  void sumByKey(Path folder, String result) throws Exception {
    sumInto(result, fromFiles(folder, Amounts.class));
  }

  void exportColumn(String source, Path folder) throws Exception {
    Scan scan = new Scan().addColumn(FAMILY, Bytes.toBytes("name"));
    writeTo(folder, fromTable(source, scan, Values.class));
  }

  void exportCells(String source, Path folder) throws Exception {
    Scan scan =
        new Scan()
            .addColumn(FAMILY, Bytes.toBytes("name"))
            .addColumn(FAMILY, Bytes.toBytes("gender"));
    writeTo(folder, fromTable(source, scan, Cells.class));
  }

  private Job newJob() throws IOException {
    Job job = Job.getInstance(settings);
    int cores = Runtime.getRuntime().availableProcessors();
    job.getConfiguration().setInt("mapreduce.local.map.tasks.maximum", cores);
    return job;
  }

  private Job fromTable(String source, Scan scan, Class<? extends TableMapper<?, ?>> mapper)
      throws IOException {
    Job job = newJob();
    TableMapReduceUtil.initTableMapperJob(
        source, scan.setCaching(5000).setCacheBlocks(false), mapper, null, null, job, false);
    return job;
  }

  private Job fromFiles(Path folder, Class<? extends Mapper<?, ?, ?, ?>> mapper)
      throws IOException {
    Job job = newJob();
    FileInputFormat.setInputPaths(job, folder.toString());
    job.setMapperClass(mapper);
    return job;
  }

  private static void sumInto(String result, Job job) throws Exception {
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setCombinerClass(LongSumReducer.class);
    TableMapReduceUtil.initTableReducerJob(result, Sums.class, job, null, null, null, null, false);
    finish(job);
  }

  private static void writeTo(Path folder, Job job) throws Exception {
    FileUtil.fullyDelete(folder.toFile());
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(folder.toUri()));
    job.setNumReduceTasks(0);
    finish(job);
  }

  private static void finish(Job job) throws Exception {
    if (!job.waitForCompletion(false)) {
      throw new IOException("The peer's job failed; see target/test.log.");
    }
  }

  static class CellWords extends TableMapper<Text, LongWritable> {
    private final Text word = new Text();

    @Override
    protected void map(ImmutableBytesWritable key, Result row, Context out)
        throws IOException, InterruptedException {
      for (Cell cell : row.rawCells()) {
        word.set(CellUtil.cloneValue(cell));
        out.write(word, ONE);
      }
    }
  }

  static class LineWords extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text word = new Text();

    @Override
    protected void map(LongWritable at, Text line, Context out)
        throws IOException, InterruptedException {
      for (String each : line.toString().split(",")) {
        word.set(each);
        out.write(word, ONE);
      }
    }
  }

  static class Users extends TableMapper<Text, LongWritable> {
    private final Text user = new Text();

    @Override
    protected void map(ImmutableBytesWritable key, Result row, Context out)
        throws IOException, InterruptedException {
      user.set(key.get(), key.getOffset(), Bytes.SIZEOF_INT);
      out.write(user, ONE);
    }
  }

  static class Amounts extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable at, Text line, Context out)
        throws IOException, InterruptedException {
      String[] field = line.toString().split(" ");
      out.write(new Text(field[0] + "_" + field[1]), new LongWritable(Long.parseLong(field[2])));
    }
  }

  static class Sums extends TableReducer<Text, LongWritable, NullWritable> {
    @Override
    protected void reduce(Text key, Iterable<LongWritable> parts, Context out)
        throws IOException, InterruptedException {
      long sum = 0;
      for (LongWritable part : parts) {
        sum += part.get();
      }
      boolean binary = out.getConfiguration().getBoolean("binary", false);
      byte[] value = binary ? Bytes.toBytes((int) sum) : Bytes.toBytes(Long.toString(sum));
      out.write(
          NullWritable.get(),
          new Put(key.copyBytes()).addColumn(FAMILY, Bytes.toBytes("n"), value));
    }
  }

  static class Values extends TableMapper<NullWritable, Text> {
    @Override
    protected void map(ImmutableBytesWritable key, Result row, Context out)
        throws IOException, InterruptedException {
      out.write(NullWritable.get(), new Text(row.value()));
    }
  }

  static class Cells extends TableMapper<Text, Text> {
    @Override
    protected void map(ImmutableBytesWritable key, Result row, Context out)
        throws IOException, InterruptedException {
      for (Cell cell : row.rawCells()) {
        String rest =
            Bytes.toString(CellUtil.cloneFamily(cell))
                + "\t"
                + Bytes.toString(CellUtil.cloneQualifier(cell))
                + "\t"
                + Bytes.toString(CellUtil.cloneValue(cell));
        out.write(new Text(row.getRow()), new Text(rest));
      }
    }
  }
}
