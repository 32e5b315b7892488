-- Creates a managed table with Hive's own handler, and an external one over the same HBase table,
-- for connections that cannot have hivebase.jar. docs/handler.md lists what that handler gets wrong.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                                 hivebase.jar, where HiveServer2 can read it
--   table = stock_managed               the managed Hive table
--   external_table = stock_external     the external Hive table
--   hbase_table = stock                 the new HBase table; its namespace must exist
--   columns = name STRING, sex INT, age INT
--                                       the columns, the row key first
--   mapping = :key,data:sex,data:age    their cells, paired by position
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${table} ${external_table} ${hbase_table} ${columns} ${mapping}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

CREATE TABLE ${table} (${columns})
STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = '${mapping}')
TBLPROPERTIES ('hbase.table.name' = '${hbase_table}');

CREATE EXTERNAL TABLE ${external_table} (${columns})
STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = '${mapping}')
TBLPROPERTIES ('hbase.table.name' = '${hbase_table}');
