package io.hivebase.load.row;

import io.hivebase.HivebaseException;

/** A row that HBase cannot hold. The message is the reason alone: the caller knows the place. */
public final class InvalidRowException extends HivebaseException {
  private static final long serialVersionUID = 1L;

  InvalidRowException(String reason) {
    super(reason);
  }
}
