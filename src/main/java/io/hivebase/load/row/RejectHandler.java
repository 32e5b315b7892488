package io.hivebase.load.row;

import java.io.IOException;

/** Gets each reject of a load once, in input order, before the commit. */
public interface RejectHandler {
  void accept(Reject reject) throws IOException;

  /** Called after the last reject. A failure here still leaves the table as it was. */
  default void finish() throws IOException {}
}
