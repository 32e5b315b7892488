-- Counts rows by the user id that opens their key, reading keys only. The result's keys and totals
-- are 4-byte integers, for a Java client's Bytes.toInt. It replaces an earlier result.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                           hivebase.jar, where HiveServer2 can read it
--   source = data_input           the HBase table to read, keyed by two 4-byte integers
--   source_column = message:page  rows with this cell count
--   result = data_output          the HBase table to fill; made if missing
--   column = message:total        its column for the counts
--   show = 10                     how many of the highest totals to print
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${source} ${source_column} ${result} ${column} ${show}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

DROP TABLE IF EXISTS hivebase_tmp_visits;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_visits (k STRUCT<user_id: INT, seq: INT>, page STRING)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key#b,${source_column}')
TBLPROPERTIES ('hbase.table.name' = '${source}');

DROP TABLE IF EXISTS hivebase_tmp_totals;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_totals (user_id INT, total INT)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key#b,${column}#b')
TBLPROPERTIES ('hbase.table.name' = '${result}', 'hivebase.create' = 'true');

INSERT OVERWRITE TABLE hivebase_tmp_totals
SELECT k.user_id, CAST(count(*) AS INT)
FROM hivebase_tmp_visits
GROUP BY k.user_id
HAVING ensure(count(*) <= 2147483647, 'A total does not fit in 4 bytes. Nothing was changed.');

SELECT user_id, total, sum(total) OVER () AS all_users
FROM hivebase_tmp_totals
ORDER BY total DESC, user_id
LIMIT ${show};
