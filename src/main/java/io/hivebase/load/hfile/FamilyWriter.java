package io.hivebase.load.hfile;

import java.io.Closeable;
import java.io.IOException;

/** Writes one HFile. Closing it without {@link #finish} leaves a file that must not be used. */
interface FamilyWriter extends CellSink, Closeable {
  void finish() throws IOException;
}
