-- Sums lines of the form "first second number" by first_second. The result has that as row key and
-- the sum as text, and replaces an earlier result. Blank lines are skipped. Any other line without
-- two words and a whole number fails the job, and the result stays as it was.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                   hivebase.jar, where HiveServer2 can read it
--   input                 the folder of text files
--   result = report       the HBase table to fill; made if missing
--   column = data:access  its column for the sums
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';
CREATE TEMPORARY FUNCTION partial_sums AS 'io.hivebase.function.PartialSums';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${input} ${result} ${column}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

-- Whole lines, many to a row, also those that hold Hive's separator or its text for NULL.
-- Hive stops looking for fields at the first separator, so a frequent one saves time.
DROP TABLE IF EXISTS hivebase_tmp_lines;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_lines (line STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES (
  'serialization.last.column.takes.rest' = 'true', 'field.delim' = ' ', 'serialization.null.format' = '\n')
STORED AS INPUTFORMAT 'io.hivebase.function.BatchBasedTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION '${input}';

-- Hive makes a folder that is missing, and a mistyped path must not empty the result.
DROP TABLE IF EXISTS hivebase_tmp_found;
CREATE TEMPORARY TABLE hivebase_tmp_found AS
SELECT ensure(count(*) > 0, concat('There are no lines in ', '${input}', '. Nothing was changed.')) AS found
FROM (SELECT 1 FROM hivebase_tmp_lines LIMIT 1) first_line;

DROP TABLE IF EXISTS hivebase_tmp_sums;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_sums (k STRING, total DECIMAL(38, 0))
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,${column}')
TBLPROPERTIES ('hbase.table.name' = '${result}', 'hivebase.create' = 'true');

-- The sum is a DECIMAL because a BIGINT would overflow without a word.
INSERT OVERWRITE TABLE hivebase_tmp_sums
SELECT k, sum(CAST(n AS DECIMAL(19, 0)))
FROM (SELECT partial_sums(line, INPUT__FILE__NAME) AS (k, n) FROM hivebase_tmp_lines) parts
GROUP BY k;
