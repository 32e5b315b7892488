package io.hivebase.load.sort;

import java.io.IOException;

/** Takes {@link Records} in key order. A record's bytes do not change after the call. */
public interface RecordSink {
  void accept(byte[] bytes, int record) throws IOException;
}
