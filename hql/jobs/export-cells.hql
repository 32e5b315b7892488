-- Writes HBase cells to text files, and replaces an earlier export. A line is key, family, qualifier
-- and value with tabs between, escaped so that hivebase load --format cells restores the same cells.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar                       hivebase.jar, where HiveServer2 can read it
--   source = music            the HBase table to read
--   family = info             its family
--   qualifiers = ''           the columns of that family, such as a,b; empty for all
--   start_row = ''            the first row key; empty for all rows
--   output                    a directory; only its subdirectory "cells" is written
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';
CREATE TEMPORARY FUNCTION cell_lines AS 'io.hivebase.function.CellLines';
CREATE TEMPORARY FUNCTION line_batches AS 'io.hivebase.function.LineBatches';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${source} ${family} ${qualifiers} ${start_row} ${output}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

-- Hive reads its own output directory as a glob: it would write no file and report success.
CREATE TEMPORARY MACRO output_is_literal(x BOOLEAN) x AND ensure(
  '${output}' NOT RLIKE '[*?{}\\x5B\\x5C\\x5D\\p{Cntrl}]',
  'Hive cannot export to ${output}. Set output to a path without * ? [ ] { } or a backslash.');

DROP TABLE IF EXISTS hivebase_tmp_source;
CREATE TEMPORARY EXTERNAL TABLE hivebase_tmp_source (k STRING, cells MAP<BINARY, BINARY>)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,${family}:#b:b')
TBLPROPERTIES ('hbase.table.name' = '${source}');

INSERT OVERWRITE DIRECTORY '${output}/cells'
SELECT line_batches(line)
FROM (
  SELECT cell_lines(k, '${family}', cells, '${qualifiers}')
  FROM hivebase_tmp_source
  WHERE k >= '${start_row}') chosen;
