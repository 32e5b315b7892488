-- Registers every hivebase function for this connection.
--
-- Variables:
--   jar  hivebase.jar, at a path that HiveServer2 can read

ADD JAR ${jar};

CREATE TEMPORARY FUNCTION words AS 'io.hivebase.function.Words';
CREATE TEMPORARY FUNCTION word_counts AS 'io.hivebase.function.WordCounts';
CREATE TEMPORARY FUNCTION top_words AS 'io.hivebase.function.TopWords';
CREATE TEMPORARY FUNCTION partial_word_counts AS 'io.hivebase.function.PartialWordCounts';
CREATE TEMPORARY FUNCTION to_bytes AS 'io.hivebase.function.ToBytes';
CREATE TEMPORARY FUNCTION from_bytes AS 'io.hivebase.function.FromBytes';
CREATE TEMPORARY FUNCTION row_key AS 'io.hivebase.function.RowKey';
CREATE TEMPORARY FUNCTION partial_sums AS 'io.hivebase.function.PartialSums';
CREATE TEMPORARY FUNCTION escape_bytes AS 'io.hivebase.function.EscapeBytes';
CREATE TEMPORARY FUNCTION cell_lines AS 'io.hivebase.function.CellLines';
CREATE TEMPORARY FUNCTION line_batches AS 'io.hivebase.function.LineBatches';
CREATE TEMPORARY FUNCTION ensure AS 'io.hivebase.function.Ensure';
