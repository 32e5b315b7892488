-- Counts the words in a folder of text files. The result has the word as row key and the count as
-- text, and replaces an earlier result. For prose, set options to split=unicode.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                                 hivebase.jar, where HiveServer2 can read it
--   input                               the folder
--   result = ns:test                    the HBase table to fill; made if missing
--   column = data:count                 its column for the counts
--   options = split=delimiter; delimiter=,; case=keep
--                                       how lines become words: docs/functions.md
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';
CREATE TEMPORARY FUNCTION partial_word_counts AS 'io.hivebase.function.PartialWordCounts';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${input} ${result} ${column} ${options}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

-- Whole lines, also those that hold Hive's separator or its text for NULL.
DROP TABLE IF EXISTS hivebase_tmp_lines;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_lines (line STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES ('serialization.last.column.takes.rest' = 'true', 'serialization.null.format' = '\n')
LOCATION '${input}';

-- Hive makes a folder that is missing, and a mistyped path must not empty the result.
DROP TABLE IF EXISTS hivebase_tmp_found;
CREATE TEMPORARY TABLE hivebase_tmp_found AS
SELECT ensure(count(*) > 0, concat('There are no lines in ', '${input}', '. Nothing was changed.')) AS found
FROM (SELECT 1 FROM hivebase_tmp_lines LIMIT 1) first_line;

DROP TABLE IF EXISTS hivebase_tmp_counts;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_counts (word STRING, n BIGINT)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,${column}')
TBLPROPERTIES ('hbase.table.name' = '${result}', 'hivebase.create' = 'true');

INSERT OVERWRITE TABLE hivebase_tmp_counts
SELECT word, sum(n)
FROM (SELECT partial_word_counts(line, '${options}') AS (word, n) FROM hivebase_tmp_lines) parts
GROUP BY word;
