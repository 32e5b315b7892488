package io.hivebase.load.hfile;

import java.io.IOException;
import org.apache.hadoop.hbase.client.Connection;

/** Lends a connection when one is needed. Most tasks need none. */
public interface Connector {
  Connection get() throws IOException;
}
