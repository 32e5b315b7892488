-- Writes one HBase column to text files, one value a line, and replaces an earlier export. Rows
-- without the cell are skipped. Line breaks, other control bytes and the backslash become \xNN.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                 hivebase.jar, where HiveServer2 can read it
--   source = ns:export  the HBase table to read
--   column = cf:col     its column
--   output              a directory; only its subdirectory "column" is written
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';
CREATE TEMPORARY FUNCTION escape_bytes AS 'io.hivebase.function.EscapeBytes';
CREATE TEMPORARY FUNCTION line_batches AS 'io.hivebase.function.LineBatches';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${source} ${column} ${output}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

-- Hive reads its own output directory as a glob: it would write no file and report success.
CREATE TEMPORARY MACRO output_is_literal(x BOOLEAN) x AND ensure(
  '${output}' NOT RLIKE '[*?{}\\x5B\\x5C\\x5D\\p{Cntrl}]',
  'Hive cannot export to ${output}. Set output to a path without * ? [ ] { } or a backslash.');

DROP TABLE IF EXISTS hivebase_tmp_source;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_source (k BINARY, v BINARY)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key#b,${column}#b')
TBLPROPERTIES ('hbase.table.name' = '${source}');

-- The only cell that reads as NULL is the one that holds a backslash and an N.
INSERT OVERWRITE DIRECTORY '${output}/column'
SELECT line_batches(coalesce(escape_bytes(v), '\\x5CN')) FROM hivebase_tmp_source;
