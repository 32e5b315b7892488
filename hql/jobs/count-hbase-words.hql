-- Counts the words in every cell of one HBase family. The result has the word as row key and the
-- count as text, and replaces an earlier result. For prose, set options to split=unicode.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                              hivebase.jar, where HiveServer2 can read it
--   source = ns:src_table            the HBase table to read
--   family = cf                      its family
--   result = ns:dest_table           the HBase table to fill; made if missing
--   column = cf:col                  its column for the counts
--   options = split=none; case=keep  how cells become words: docs/functions.md
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';
CREATE TEMPORARY FUNCTION partial_word_counts AS 'io.hivebase.function.PartialWordCounts';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${source} ${family} ${result} ${column} ${options}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

DROP TABLE IF EXISTS hivebase_tmp_source;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_source (k BINARY, cells MAP<STRING, STRING>)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key#b,${family}:', 'serialization.null.format' = '\n')
TBLPROPERTIES ('hbase.table.name' = '${source}');

DROP TABLE IF EXISTS hivebase_tmp_counts;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_counts (word STRING, n BIGINT)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,${column}')
TBLPROPERTIES ('hbase.table.name' = '${result}', 'hivebase.create' = 'true');

INSERT OVERWRITE TABLE hivebase_tmp_counts
SELECT word, sum(n)
FROM (SELECT partial_word_counts(map_values(cells), '${options}') AS (word, n) FROM hivebase_tmp_source) parts
GROUP BY word;
