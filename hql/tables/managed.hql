-- Creates a Hive table and a new HBase table under it. DROP TABLE removes both.
-- If either exists, this fails and changes nothing.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                                 hivebase.jar, where HiveServer2 can read it
--   table = hht                         the Hive table
--   hbase_table = hht                   the HBase table, as name or namespace:name
--   columns = name STRING, sex INT, age INT
--                                       the columns, the row key first
--   mapping = :key,data:sex,data:age    their cells, paired by position
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${table} ${hbase_table} ${columns} ${mapping}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

CREATE TABLE ${table} (${columns})
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = '${mapping}')
TBLPROPERTIES ('hbase.table.name' = '${hbase_table}');
