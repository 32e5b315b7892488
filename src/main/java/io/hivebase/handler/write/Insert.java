package io.hivebase.handler.write;

import io.hivebase.HivebaseException;
import io.hivebase.handler.HBaseAccess;
import io.hivebase.handler.SessionSettings;
import io.hivebase.load.DuplicateKeyException;
import io.hivebase.load.HFileOutput;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.LoadResult;
import io.hivebase.load.Loader;
import io.hivebase.load.row.RowFiles;
import io.hivebase.load.row.RowSource;
import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Setting;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One statement's write to one table: hands the staged rows to the loader. */
public final class Insert {
  private static final Logger LOG = LoggerFactory.getLogger(Insert.class);

  /** In a sink's properties, since on MapReduce the commit lacks the statement's settings. */
  private static final String FAMILY_PATH = "hivebase.statement.family.path";

  private static final long SMALL_BYTES = 16 << 20;

  /**
   * Large sorts take turns, so that together they keep to one budget. Every connection loads this
   * class anew from its ADD JAR, but a string literal is one object in the whole process.
   */
  private static final Object LARGE_SORTS = "io.hivebase.handler.write.Insert.largeSorts";

  private final Configuration conf;
  private final TableMapping mapping;
  private final boolean overwrite;
  private final Receipts receipts;

  /** If not null, the statement writes HFiles to this directory and leaves the table unchanged. */
  private final @Nullable String familyPath;

  private Insert(
      Configuration conf,
      TableMapping mapping,
      boolean overwrite,
      Receipts receipts,
      @Nullable String familyPath) {
    this.mapping = SessionSettings.resolve(conf, mapping);
    this.conf = SessionSettings.withConnectTimeout(conf, this.mapping.properties());
    // Left by Hive's Tez job, and at odds with the loader's.
    this.conf.unset("mapred.mapper.new-api");
    this.overwrite = overwrite;
    this.receipts = receipts;
    this.familyPath = familyPath;
  }

  /** Makes ready for a write of the statement that is being compiled. */
  public static void plan(Configuration statement, TableDesc table) {
    InsertPlan.annotate(statement, table);
    Properties sink = table.getProperties();
    // For a commit in a child process of Hive's, which has no session.
    Map<String, String> resolved =
        SessionSettings.resolve(statement, TableMapping.of(sink).properties());
    sink.putAll(resolved);
    boolean creates = InsertPlan.kind(sink) == InsertPlan.Kind.CREATE;
    if (WriteSettings.generatesHFiles(statement)) {
      planHFiles(statement, sink, creates);
    }
    try {
      Receipts receipts =
          Receipts.ofStatement(statement, creates ? Receipts.NEW_TABLE : table.getTableName());
      receipts.reset();
      sink.setProperty(Receipts.PROPERTY, receipts.toString());
      if (!creates) {
        planned(statement, sink).startChecks();
      }
    } catch (IOException e) {
      throw new HivebaseException("Cannot write to the session's scratch folder: " + e, e);
    }
  }

  private static void planHFiles(Configuration statement, Properties sink, boolean creates) {
    if (creates) {
      throw new HivebaseException(
          "CREATE TABLE AS SELECT cannot run with "
              + WriteSettings.GENERATE_HFILES
              + "=true. Create the table and then INSERT, or set it to false.");
    }
    TableMapping mapping = TableMapping.of(sink);
    String path =
        Objects.requireNonNull(WriteSettings.getFamilyPath(statement, mapping.properties()));
    sink.setProperty(FAMILY_PATH, HFileOutput.validate(statement, mapping, path).toString());
  }

  /** The running INSERT into the Hive table of this name, which includes its database. */
  public static Insert into(
      Configuration statement, String table, TableMapping mapping, boolean overwrite)
      throws IOException {
    String familyPath = WriteSettings.getFamilyPath(statement, mapping.properties());
    return new Insert(
        statement, mapping, overwrite, Receipts.ofStatement(statement, table), familyPath);
  }

  /** The INSERT that an {@link InsertPlan} describes. */
  static Insert planned(Configuration conf, Properties sink) throws IOException {
    boolean overwrite = InsertPlan.kind(sink) == InsertPlan.Kind.OVERWRITE;
    return new Insert(
        conf,
        TableMapping.of(sink),
        overwrite,
        Receipts.ofSink(conf, sink),
        sink.getProperty(FAMILY_PATH));
  }

  /** Whether the running statement is a CREATE TABLE AS SELECT, whose query has run by now. */
  public static boolean fillsNewTable(Configuration statement) throws IOException {
    return SessionState.get() != null
        && Receipts.ofStatement(statement, Receipts.NEW_TABLE).exist();
  }

  public static void fillNewTable(Configuration statement, TableMapping mapping)
      throws IOException {
    into(statement, Receipts.NEW_TABLE, mapping, false).commit(System.currentTimeMillis());
  }

  /** Sets off the checks with which a load begins. */
  private Preflight startChecks() {
    return Preflight.start(receipts.toString(), this::connectAndCheck);
  }

  private Connection connectAndCheck() throws IOException {
    Connection hbase = connect();
    try {
      new Loader(hbase).check(mapping, options(System.currentTimeMillis()));
      return hbase;
    } catch (RuntimeException | Error e) {
      hbase.close();
      throw e;
    }
  }

  /** Notes the time of the cells, and refuses before the query a write that its commit would. */
  public void begin() throws IOException {
    receipts.noteStart(System.currentTimeMillis());
    startChecks().await();
  }

  public void commit() throws IOException {
    commit(receipts.start());
  }

  private void commit(long start) throws IOException {
    StagedRows rows = StagedRows.of(conf, receipts);
    if (overwrite || familyPath != null || !rows.files().isEmpty()) {
      loadInTurn(rows, options(start));
    }
    receipts.remove();
  }

  private LoadOptions options(long start) {
    return WriteSettings.createOptions(mapping.properties())
        .timestamp(start)
        .replace(overwrite && familyPath == null)
        .allowEmptyReplace(true)
        .memory(memory())
        .threads(Math.min(4, Runtime.getRuntime().availableProcessors()));
  }

  /** Whatever a session asks for, the server keeps two fifths of its heap. */
  private long memory() {
    long heap = Runtime.getRuntime().maxMemory();
    return Math.max(
        1 << 20,
        Math.min(heap / 5 * 3, conf.getLongBytes(Setting.INSERT_MEMORY.getKey(), heap / 3)));
  }

  private void loadInTurn(StagedRows rows, LoadOptions options) throws IOException {
    boolean onYarn =
        rows.bytes() > options.memory()
            && !conf.get(MRConfig.FRAMEWORK_NAME, "local").equals("local");
    if (rows.bytes() < SMALL_BYTES || onYarn) {
      load(rows, options);
      return;
    }
    synchronized (LARGE_SORTS) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("The statement was cancelled before its commit.");
      }
      load(rows, options);
    }
  }

  private Connection connect() throws IOException {
    return HBaseAccess.connect(conf, TableName.valueOf(mapping.tableName()));
  }

  private void load(StagedRows rows, LoadOptions options) throws IOException {
    Connection kept = Preflight.take(receipts.toString());
    try (Connection hbase = kept != null ? kept : connect()) {
      Loader loader = new Loader(hbase);
      RowSource source = RowFiles.of(conf, rows.files());
      LoadResult result =
          familyPath == null
              ? loader.load(mapping, source, options)
              : loader.generateHFiles(
                  mapping, source, options, HFileOutput.validate(conf, mapping, familyPath));
      LOG.info(
          "Wrote {} rows to {} as {}, sorted by {}; {} duplicates. {}",
          result.loaded(),
          result.table(),
          result.write(),
          result.engine(),
          result.duplicates(),
          String.join(" ", result.notes()));
    } catch (DuplicateKeyException e) {
      throw new HivebaseException(
          e.getMessage()
              + " Make the keys unique, or run SET "
              + Setting.ON_DUPLICATE.getKey()
              + "=first or =last.",
          e);
    }
  }
}
