-- Shows the first rows of a table.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar        hivebase.jar, where HiveServer2 can read it
--   table      the Hive table
--   rows = 20  how many
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${table} ${rows}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

SELECT * FROM ${table} t LIMIT ${rows};
