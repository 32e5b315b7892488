package io.hivebase.load.input;

import io.hivebase.load.row.RowWriter;

/** Turns the records of one part into rows, on one thread. */
interface RecordEncoder {
  /** Fills the row that the writer has begun. False if the record sets nothing, as a header. */
  boolean encode(RecordReader record, RowWriter row) throws BadRecord;

  /** Whether the record would be a spreadsheet's totals, if it were the file's last. */
  default boolean isCalledTotal(Fields fields) {
    return false;
  }
}
