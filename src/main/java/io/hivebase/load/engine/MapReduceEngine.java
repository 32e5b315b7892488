package io.hivebase.load.engine;

import io.hivebase.load.LoadOptions;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.sort.KeyRanges;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import io.hivebase.load.stage.Staging;
import io.hivebase.settings.Setting;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.token.TokenUtil;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/** Sorts a load by MapReduce, on YARN or in this process. */
public final class MapReduceEngine {

  private static final long MEGABYTE = 1 << 20;

  private final Connection hbase;
  private final LoadPlan plan;
  private final LoadOptions options;
  private final Staging staging;
  private final Sizing sizing;
  private final JobFiles files;

  public MapReduceEngine(Connection hbase, LoadPlan plan, Staging staging, Sizing sizing) {
    this.hbase = hbase;
    this.plan = plan;
    this.staging = staging;
    this.sizing = sizing;
    options = plan.options();
    files = new JobFiles(staging);
  }

  /** Stages the load's HFiles. */
  public Report run(RowSource source, Results results) throws IOException {

    if (source.parts() == 0) {
      return results.finish(options);
    }
    long bytes = source.bytes();
    options.progress().report("sampling", 0);
    KeyRanges ranges =
        sizing.ranges(
            KeySampler.sample(source, sizing.rangeCount(bytes), options.threads()), bytes);
    try (Job job = Job.getInstance(hbase.getConfiguration())) {
      boolean local =
          source.isOnThisMachineOnly()
              || staging.isLocal()
              || job.getConfiguration()
                  .get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
                  .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
      define(job, ranges);
      long runBytes = local ? runHere(job.getConfiguration()) : runOnCluster(job, source);
      int maps = shareOut(job.getConfiguration(), source, runBytes, local);
      files.writeJob(job.getConfiguration(), plan, source, ranges);
      new JobRun(job, local, files).complete(options.progress());
      for (int map = 0; map < maps; map++) {
        files.collect(new TaskID(job.getJobID(), TaskType.MAP, map), results);
      }
      for (int range = 0; range < ranges.count(); range++) {
        files.collect(new TaskID(job.getJobID(), TaskType.REDUCE, range), results);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The load was cancelled.");
    }
    return results.finish(options);
  }

  private void define(Job job, KeyRanges ranges) {
    job.setJobName("hivebase load " + plan.table().getTableName());
    job.setInputFormatClass(PartsFormat.class);
    job.setMapperClass(BlockMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(BlockMapper.ByRange.class);
    job.setReducerClass(RangeReducer.class);
    job.setNumReduceTasks(ranges.count());
    job.setOutputFormatClass(NullOutputFormat.class);
    Configuration conf = job.getConfiguration();
    // HBase's settings come with HBase's class loader, which does not see a jar added to Hive.
    // Any other loader stays, since the site files are read through it again.
    if (conf.getClassByNameOrNull(BlockMapper.class.getName()) != BlockMapper.class) {
      conf.setClassLoader(BlockMapper.class.getClassLoader());
    }
    // A site may let jobs lose some of their tasks.
    conf.setInt("mapreduce.map.failures.maxpercent", 0);
    conf.setInt("mapreduce.reduce.failures.maxpercent", 0);
  }

  /** Shares the load's memory among its threads, and returns the memory of one sorted run. */
  private long runHere(Configuration conf) {
    int threads =
        (int) Math.max(1, Math.min(options.threads(), options.memory() / (64 * MEGABYTE)));
    long share = Math.max(16 * MEGABYTE, Math.min(384 * MEGABYTE, options.memory() / threads));
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    conf.setInt("mapreduce.local.map.tasks.maximum", threads);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", threads);
    conf.setLong("mapreduce.task.io.sort.mb", share * 2 / 5 / MEGABYTE);
    conf.setFloat("mapreduce.map.sort.spill.percent", 0.99f);
    // An open segment costs a buffer and a block.
    conf.setLong("mapreduce.task.io.sort.factor", Math.min(200, share / (256 << 10)));
    conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, LocalShuffle.class.getName());
    conf.setInt("io.file.buffer.size", 128 << 10);
    if (staging.isLocal() && !staging.toString().matches(".*[,$].*")) {
      conf.set(MRConfig.LOCAL_DIR, staging.work("shuffle").toUri().getPath());
    }
    return share * 3 / 5;
  }

  /** Ships what tasks need, and returns the memory of one sorted run. */
  private long runOnCluster(Job job, RowSource source) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    job.setJarByClass(MapReduceEngine.class);
    TableMapReduceUtil.addHBaseDependencyJars(conf);
    TableMapReduceUtil.addDependencyJarsForClasses(
        conf, source.libraries().toArray(new Class<?>[0]));
    List<Path> places = new ArrayList<>(source.fileSystems());
    places.add(staging.root());
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), places.toArray(new Path[0]), conf);
    if (User.isHBaseSecurityEnabled(conf)) {
      TokenUtil.addTokenForJob(hbase, User.getCurrent(), job);
    }
    return 256 * MEGABYTE;
  }

  /** Groups the parts into map tasks, and returns the number of tasks. */
  private int shareOut(Configuration conf, RowSource source, long runBytes, boolean local) {
    long bytes = Math.max(1, source.bytes());
    // Here a task's rows should fit one spill; on a cluster a task should outweigh its start.
    long taskBytes =
        conf.getLongBytes(Setting.TASK_BYTES.getKey(), local ? runBytes / 2 : runBytes);
    int width = local ? options.threads() : 1;
    long tasks = (bytes / (width * taskBytes) + 1) * width;
    List<Integer> ends = new ArrayList<>();
    long sum = 0;
    for (int part = 0; part < source.parts(); part++) {
      sum += source.size(part);
      if (part + 1 == source.parts()
          || sum + source.size(part + 1) / 2.0 >= (double) bytes / tasks * (ends.size() + 1)) {
        ends.add(part + 1);
      }
    }
    conf.set(
        PartsFormat.ENDS_KEY, ends.stream().map(String::valueOf).collect(Collectors.joining(",")));
    conf.setLong(BlockMapper.RUN_BYTES_KEY, runBytes);
    // A reducer holds one block of each run.
    long runs = ends.size() + 2 * bytes / runBytes;
    conf.setLong(BlockMapper.BLOCK_BYTES_KEY, Math.min(32 << 10, runBytes / 4 / runs));
    return ends.size();
  }
}
