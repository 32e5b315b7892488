package io.hivebase.handler.ddl;

import io.hivebase.HivebaseException;
import io.hivebase.handler.HBaseAccess;
import io.hivebase.handler.SessionSettings;
import io.hivebase.handler.write.Insert;
import io.hivebase.mapping.DropRule;
import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Setting;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.DefaultHiveMetaHook;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Hive's calls around CREATE, ALTER, DROP and, on Tez, INSERT. */
public final class HivebaseMetaHook extends DefaultHiveMetaHook {
  private static final String SERDE = "io.hivebase.handler.HivebaseSerDe";

  private final Configuration conf;

  public HivebaseMetaHook(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public void preCreateTable(Table table) throws MetaException {
    run(() -> create(new HiveTable(table, conf)));
  }

  private void create(HiveTable hive) throws IOException, HiveException {
    // Now, before another statement of the session takes its place.
    HiveConf statement = statementConf();
    boolean asSelect = Insert.fillsNewTable(statement);
    // The output of SHOW CREATE TABLE carries the mark of the table that it shows.
    hive.tableProperties().remove(DropRule.OWNER);
    Definitions.checkClauses(hive, statement);
    TableMapping mapping = Definitions.settleMapping(hive);
    TableName name = hive.hbaseName();
    hive.tableProperties().put(TableMapping.TABLE_NAME, mapping.tableName());
    withHBase(
        SessionSettings.withConnectTimeout(conf, hive.resolveSettings()),
        tables -> {
          if (tables.exists(name)) {
            if (!hive.isExternal() || asSelect) {
              throw new HivebaseException(
                  "The HBase table "
                      + name
                      + " already exists. Map it with CREATE EXTERNAL TABLE"
                      + (asSelect ? ", and then INSERT." : "."));
            }
            tables.validatePurge(hive);
            tables.attach(hive, mapping, mapping.properties());
          } else if (hive.isExternal() && !hive.mayCreate()) {
            throw missingTable(name);
          } else {
            tables.create(hive, mapping);
            if (asSelect) {
              fill(tables, hive, statement, mapping);
            }
          }
        });
  }

  /** The rows go in before Hive lists the table. */
  private static void fill(
      HBaseTables tables, HiveTable hive, Configuration statement, TableMapping mapping)
      throws IOException {
    try {
      Insert.fillNewTable(statement, mapping);
    } catch (IOException | RuntimeException e) {
      tables.delete(hive.hbaseName());
      throw e;
    }
  }

  private static HivebaseException missingTable(TableName name) {
    return new HivebaseException(
        "The HBase table "
            + name
            + " does not exist. Correct "
            + TableMapping.TABLE_NAME
            + " or, to have it made, set the table property '"
            + Setting.CREATE.getKey()
            + "'='true'.");
  }

  @Override
  public void commitCreateTable(Table table) {}

  @Override
  public void rollbackCreateTable(Table table) throws MetaException {
    run(() ->
        withHBase(conf, tables -> tables.deleteIf(new HiveTable(table, conf), DropRule::created)));
  }

  @Override
  public void preAlterTable(Table table, @Nullable EnvironmentContext context)
      throws MetaException {
    // Hive also alters a table to keep its statistics, and does so in every INSERT.
    if (context != null
        && context.isSetProperties()
        && context.getProperties().containsKey(ALTER_TABLE_OPERATION_TYPE)) {
      run(() -> alter(new HiveTable(table, conf)));
    }
  }

  private void alter(HiveTable hive) throws IOException, HiveException {
    Table table = hive.metastoreTable();
    HiveTable old =
        new HiveTable(
            Hive.get().getTable(table.getDbName(), table.getTableName()).getTTable(), conf);
    // So that setting storage_handler alone moves a table to this handler.
    table.getSd().getSerdeInfo().setSerializationLib(SERDE);
    if (hive.columns().size() > old.columns().size()) {
      Definitions.mapNewColumns(old, hive);
    }
    ExternalConversion.apply(old, hive, statementConf());
    Map<String, String> changed = new HashMap<>(hive.properties());
    changed.entrySet().removeAll(old.properties().entrySet());
    boolean moved = !hive.hbaseName().equals(old.hbaseName());
    boolean setsPurge = DropRule.hasPurge(changed);
    if (!moved
        && !setsPurge
        && changed.keySet().stream().noneMatch(HivebaseMetaHook::concernsHBase)) {
      return;
    }
    if (changed.containsKey(DropRule.OWNER) || changed.containsKey(Setting.SPLITS.getKey())) {
      throw new HivebaseException(
          "Only CREATE TABLE sets " + DropRule.OWNER + " and " + Setting.SPLITS.getKey() + ".");
    }
    if (moved && !hive.isExternal()) {
      throw new HivebaseException(
          hive.name()
              + " manages the HBase table "
              + old.hbaseName()
              + ", which would be left behind. To use "
              + hive.hbaseName()
              + ", map it with CREATE EXTERNAL TABLE.");
    }
    TableMapping mapping = Definitions.settleMapping(hive);
    withHBase(
        conf,
        tables -> {
          if (tables.exists(hive.hbaseName())) {
            if (moved || setsPurge) {
              tables.validatePurge(hive);
            }
            tables.attach(hive, mapping, changed);
          } else if (hive.mayCreate()) {
            tables.create(hive, mapping);
          } else {
            throw missingTable(hive.hbaseName());
          }
        });
  }

  private static boolean concernsHBase(String property) {
    return property.startsWith("hbase.")
        || property.startsWith("hivebase.")
        || property.equals("storage_handler");
  }

  @Override
  public void preDropTable(Table table) throws MetaException {
    // After the metastore has forgotten the table, nobody could drop it again.
    if (mayDelete(new HiveTable(table, conf))) {
      run(() -> HBaseAccess.connect(conf).close());
    }
  }

  private static boolean mayDelete(HiveTable hive) {
    return DropRule.deletes(hive.properties(), hive.tableProperties().get(DropRule.OWNER));
  }

  @Override
  public void rollbackDropTable(Table table) {}

  @Override
  public void commitDropTable(Table table, boolean deleteData) throws MetaException {
    HiveTable hive = new HiveTable(table, conf);
    if (deleteData && mayDelete(hive)) {
      run(() -> withHBase(conf, tables -> tables.deleteIf(hive, DropRule::deletes)));
    }
  }

  @Override
  public void preInsertTable(Table table, boolean overwrite) throws MetaException {
    run(() -> insert(new HiveTable(table, conf), overwrite).begin());
  }

  @Override
  public void commitInsertTable(Table table, boolean overwrite) throws MetaException {
    run(() -> insert(new HiveTable(table, conf), overwrite).commit());
  }

  /** Hive calls this only after the commit has failed, and the commit cleans up by itself. */
  @Override
  public void rollbackInsertTable(Table table, boolean overwrite) {}

  private static Insert insert(HiveTable hive, boolean overwrite)
      throws IOException, HiveException {
    return Insert.into(statementConf(), hive.name(), hive.mapping(), overwrite);
  }

  /** The handler has the session's settings, whose query id moves on with its next statement. */
  private static HiveConf statementConf() throws HiveException {
    return Hive.get().getConf();
  }

  private interface Step {
    void run() throws IOException, HiveException;
  }

  private interface HBaseStep {
    void run(HBaseTables tables) throws IOException, HiveException;
  }

  private static void withHBase(Configuration conf, HBaseStep step)
      throws IOException, HiveException {
    try (Connection hbase = HBaseAccess.connect(conf);
        Admin admin = hbase.getAdmin()) {
      step.run(new HBaseTables(admin));
    }
  }

  private static void run(Step step) throws MetaException {
    try {
      step.run();
    } catch (HivebaseException | IOException | HiveException e) {
      // HBase's remote exceptions hold the server's stack trace in their message.
      String message =
          e instanceof HivebaseException ? e.getMessage() : e.toString().split("\n")[0];
      throw (MetaException) new MetaException(message).initCause(e);
    }
  }
}
