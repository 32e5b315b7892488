-- Drops a Hive table if it exists. A managed table takes its HBase table with it.
--
-- Variables, with the defaults that hivebase run fills in:
--   jar    hivebase.jar, where HiveServer2 can read it
--   table  the Hive table
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';

-- Hive leaves an unset variable in place as text. This stops the script as it compiles.
CREATE TEMPORARY MACRO variables_are_set(x BOOLEAN) x AND ensure(
  '${table}' NOT RLIKE '[$][{][a-z_]+[}]',
  'Set every variable that the opening comment of this script lists.');

DROP TABLE IF EXISTS ${table};
