package io.hivebase.load.input;

import io.hivebase.load.row.InvalidRowException;
import io.hivebase.load.row.RowSink;
import io.hivebase.load.row.RowWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Hands each record of one part to the sink, as a row or as a reject. */
final class PartReader {
  private static final String TOTALS =
      "this last row looks like the totals of the others (say --totals skip or --totals load)";

  private final RecordReader record;
  private final RecordEncoder encoder;
  private final RowWriter row;
  private final RowSink out;

  // A record that is called Total waits here, since it is a row like any other unless it is last.
  private @Nullable String heldText;
  private @Nullable String heldFault;
  private long heldLine;

  PartReader(RecordReader record, RecordEncoder encoder, RowWriter row, RowSink out) {
    this.record = record;
    this.encoder = encoder;
    this.row = row;
    this.out = out;
  }

  /**
   * Reads to the part's end.
   *
   * @param totals what becomes of a last row of totals; null to reject it
   * @throws BadRecord only if it is fatal
   */
  void read(@Nullable Totals totals) throws IOException, BadRecord {
    boolean more = true;
    while (more) {
      more = next();
    }
    if (heldText != null && totals == null) {
      out.reject(heldLine, TOTALS, heldText);
    } else if (totals == Totals.LOAD) {
      release();
    }
  }

  private boolean next() throws IOException, BadRecord {
    try {
      if (!record.next()) {
        return false;
      }
      if (record.fields().usedCount() > 0) {
        release();
        row.begin(record.line());
        if (encoder.isCalledTotal(record.fields())) {
          hold();
        } else if (encoder.encode(record, row)) {
          row.end();
        }
      }
    } catch (BadRecord bad) {
      if (bad.isFatal()) {
        throw bad;
      }
      release();
      out.reject(record.line(), bad.reason(), record.text());
    } catch (InvalidRowException invalid) {
      out.reject(record.line(), String.valueOf(invalid.getMessage()), record.text());
    }
    return true;
  }

  private void hold() {
    heldLine = record.line();
    heldFault = null;
    try {
      heldText = encoder.encode(record, row) ? record.text() : null;
    } catch (BadRecord bad) {
      heldText = record.text();
      heldFault = bad.reason();
    }
  }

  private void release() throws IOException {
    String text = heldText;
    if (text == null) {
      return;
    }
    heldText = null;
    try {
      if (heldFault == null) {
        row.end();
      } else {
        out.reject(heldLine, heldFault, text);
      }
    } catch (InvalidRowException invalid) {
      out.reject(heldLine, String.valueOf(invalid.getMessage()), text);
    }
  }
}
