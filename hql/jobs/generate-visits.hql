-- Makes the input of count-visits.hql, and replaces an earlier one. The row key is a user id from 1
-- to 100 and a counter, each as a Java client's Bytes.toBytes(int) writes it.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                    hivebase.jar, where HiveServer2 can read it
--   result = data_input    the HBase table to fill; made if missing
--   column = message:page  its column for the page
--   rows = 100000          how many rows
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${result} ${column} ${rows}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

DROP TABLE IF EXISTS hivebase_tmp_visits;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_visits (k STRUCT<user_id: INT, seq: INT>, page STRING)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key#b,${column}')
TBLPROPERTIES ('hbase.table.name' = '${result}', 'hivebase.create' = 'true');

INSERT OVERWRITE TABLE hivebase_tmp_visits
SELECT
  named_struct('user_id', CAST(chance % 100 + 1 AS INT), 'seq', seq),
  array('/', '/a.html', '/b.html', '/c.html')[CAST(chance DIV 100 % 4 AS INT)]
FROM (
  SELECT seq, crc32(CAST(seq AS STRING)) AS chance
  FROM (SELECT posexplode(split(space(${rows}), ' ')) AS (seq, blank)) counter
  WHERE seq < ${rows}
) visits;
