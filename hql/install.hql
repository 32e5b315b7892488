-- Registers every hivebase function for good, in the connection's current database.
-- From another database, put this one's name in front: default.words(line).
--
-- Variables:
--   jar  hivebase.jar, at a lasting path that HiveServer2 can read

ADD JAR ${jar};

DROP FUNCTION IF EXISTS words;
CREATE FUNCTION words AS 'io.hivebase.function.Words' USING JAR '${jar}';

DROP FUNCTION IF EXISTS word_counts;
CREATE FUNCTION word_counts AS 'io.hivebase.function.WordCounts' USING JAR '${jar}';

DROP FUNCTION IF EXISTS top_words;
CREATE FUNCTION top_words AS 'io.hivebase.function.TopWords' USING JAR '${jar}';

DROP FUNCTION IF EXISTS partial_word_counts;
CREATE FUNCTION partial_word_counts AS 'io.hivebase.function.PartialWordCounts' USING JAR '${jar}';

DROP FUNCTION IF EXISTS to_bytes;
CREATE FUNCTION to_bytes AS 'io.hivebase.function.ToBytes' USING JAR '${jar}';

DROP FUNCTION IF EXISTS from_bytes;
CREATE FUNCTION from_bytes AS 'io.hivebase.function.FromBytes' USING JAR '${jar}';

DROP FUNCTION IF EXISTS row_key;
CREATE FUNCTION row_key AS 'io.hivebase.function.RowKey' USING JAR '${jar}';

DROP FUNCTION IF EXISTS partial_sums;
CREATE FUNCTION partial_sums AS 'io.hivebase.function.PartialSums' USING JAR '${jar}';

DROP FUNCTION IF EXISTS escape_bytes;
CREATE FUNCTION escape_bytes AS 'io.hivebase.function.EscapeBytes' USING JAR '${jar}';

DROP FUNCTION IF EXISTS cell_lines;
CREATE FUNCTION cell_lines AS 'io.hivebase.function.CellLines' USING JAR '${jar}';

DROP FUNCTION IF EXISTS line_batches;
CREATE FUNCTION line_batches AS 'io.hivebase.function.LineBatches' USING JAR '${jar}';

DROP FUNCTION IF EXISTS ensure;
CREATE FUNCTION ensure AS 'io.hivebase.function.Ensure' USING JAR '${jar}';
