package io.hivebase.handler.ddl;

import io.hivebase.HivebaseException;
import io.hivebase.load.NewTables;
import io.hivebase.load.commit.Snapshots;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.DropRule;
import io.hivebase.mapping.SplitPoints;
import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What DDL does in HBase. */
final class HBaseTables {
  private static final Logger LOG = LoggerFactory.getLogger(HBaseTables.class);
  private static final int SAMPLE_ROWS = 100;
  private static final int SAMPLE_CELLS = 200;

  private final Admin admin;

  HBaseTables(Admin admin) {
    this.admin = admin;
  }

  boolean exists(TableName name) throws IOException {
    return admin.tableExists(name);
  }

  /** Rejects purge for an existing HBase table that was not created for this Hive table. */
  void validatePurge(HiveTable hive) throws IOException {
    if (DropRule.hasPurge(hive.properties())
        && !DropRule.created(
            hive.properties(), admin.getDescriptor(hive.hbaseName()).getValue(DropRule.OWNER))) {
      throw new HivebaseException(
          String.format(
              "%s cannot have '%s'='true': the HBase table %s was not created for it, and DROP TABLE"
                  + " never deletes such a table. Omit the property or set it to 'false'. To delete"
                  + " the table, disable and drop it in HBase.",
              hive.name(), DropRule.PURGE, hive.hbaseName()));
    }
  }

  /** Makes the table, marked as the Hive table's own. */
  void create(HiveTable hive, TableMapping mapping) throws IOException {
    TableName name = hive.hbaseName();
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(name);
    for (String family : mapping.families()) {
      table.setColumnFamily(new FamilySettings(hive.resolveSettings()).newFamily(family));
    }
    table.setValue(DropRule.OWNER, hive.claim());
    NewTables.create(admin, table.build(), SplitPoints.of(mapping));
  }

  /**
   * Holds a mapping against an existing table, and adds the families that it lacks where allowed.
   *
   * @param settings the properties that the statement sets
   */
  void attach(HiveTable hive, TableMapping mapping, Map<String, String> settings)
      throws IOException {
    TableDescriptor table = admin.getDescriptor(hive.hbaseName());
    List<ColumnFamilyDescriptor> missing = new ArrayList<>();
    for (String name : mapping.families()) {
      ColumnFamilyDescriptor family = table.getColumnFamily(Bytes.toBytes(name));
      if (family == null) {
        missing.add(new FamilySettings(hive.resolveSettings()).newFamily(name));
      } else {
        requireSettings(table, family, new FamilySettings(settings).apply(family));
      }
    }
    boolean owned = DropRule.created(hive.properties(), table.getValue(DropRule.OWNER));
    if (!missing.isEmpty() && !hive.mayCreate() && !owned) {
      throw missingFamily(table, mapping, missing.get(0).getNameAsString());
    }
    if (admin.isTableEnabled(table.getTableName())) {
      checkCase(table, mapping);
    }
    for (ColumnFamilyDescriptor family : missing) {
      admin.addColumnFamily(table.getTableName(), family);
    }
  }

  /** A shorter TTL or fewer versions would delete cells, so no statement changes a family. */
  private static void requireSettings(
      TableDescriptor table, ColumnFamilyDescriptor actual, ColumnFamilyDescriptor wanted) {
    if (!FamilySettings.describe(actual).equals(FamilySettings.describe(wanted))) {
      throw new HivebaseException(
          String.format(
              "The family %s of the HBase table %s exists with %s, but the table properties ask"
                  + " for %s. They only set up new families: alter it in HBase, or leave them out.",
              actual.getNameAsString(),
              table.getTableName(),
              FamilySettings.describe(actual),
              FamilySettings.describe(wanted)));
    }
  }

  private static HivebaseException missingFamily(
      TableDescriptor table, TableMapping mapping, String family) {
    List<String> present = new ArrayList<>();
    for (ColumnFamilyDescriptor descriptor : table.getColumnFamilies()) {
      present.add(descriptor.getNameAsString());
    }
    Column column =
        mapping.columns().stream().filter(c -> c.familyName().equals(family)).findFirst().get();
    return new HivebaseException(
        String.format(
            "Mapping entry \"%s\" for %s: the HBase table %s has no family %s, only %s. To add it,"
                + " set the table property '%s'='true'.",
            column.entry(),
            column,
            table.getTableName(),
            family,
            present,
            Setting.CREATE.getKey()));
  }

  /** Refuses an entry whose qualifier the first rows have only in another case. */
  private void checkCase(TableDescriptor table, TableMapping mapping) throws IOException {
    Scan scan = new Scan().setFilter(new KeyOnlyFilter()).setCacheBlocks(false);
    scan.setLimit(SAMPLE_ROWS).setMaxResultsPerColumnFamily(SAMPLE_CELLS);
    Set<Column> seen = new HashSet<>();
    Set<String> unmapped = new HashSet<>();
    try (Table open = admin.getConnection().getTable(table.getTableName());
        ResultScanner rows = open.getScanner(scan)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        for (Cell cell : row.rawCells()) {
          byte[] family = CellUtil.cloneFamily(cell);
          byte[] qualifier = CellUtil.cloneQualifier(cell);
          Column owner = mapping.owner(family, 0, family.length, qualifier, 0, qualifier.length);
          if (owner == null) {
            unmapped.add(Bytes.toString(family) + ":" + Bytes.toString(qualifier));
          } else {
            seen.add(owner);
          }
        }
      }
    } catch (AccessDeniedException e) {
      LOG.debug("A user who may only write gets no check of the qualifiers", e);
    }
    for (Column column : mapping.columns()) {
      if (column.role() != Column.Role.CELL
          || seen.contains(column)
          || column.entry().contains("\\x")) {
        continue;
      }
      String family = column.familyName() + ":";
      for (String cell : unmapped) {
        if (cell.startsWith(family)
            && cell.equalsIgnoreCase(family + Bytes.toString(column.qualifier()))) {
          throw new HivebaseException(
              String.format(
                  "Mapping entry \"%s\" for %s: the cells of %s are named %s, and HBase tells case"
                      + " apart. If you do mean another qualifier, write its first byte \\x%02X.",
                  column.entry(), column, table.getTableName(), cell, column.qualifier()[0]));
        }
      }
    }
  }

  /** Deletes the Hive table's HBase table, if there is one and the rule allows it for its mark. */
  void deleteIf(HiveTable hive, BiPredicate<Map<String, String>, @Nullable String> rule)
      throws IOException {
    TableName name = hive.hbaseName();
    if (exists(name)
        && rule.test(hive.properties(), admin.getDescriptor(name).getValue(DropRule.OWNER))) {
      delete(name);
    }
  }

  /** Deletes the table and the snapshots that its replaces took. */
  void delete(TableName name) throws IOException {
    if (admin.isTableEnabled(name)) {
      admin.disableTable(name);
    }
    admin.deleteTable(name);
    Snapshots.deleteAll(admin, name);
  }
}
