package io.hivebase.load;

import io.hivebase.HivebaseException;
import io.hivebase.load.row.Reject;

/** A load had more bad records than it may set aside. Nothing was loaded. */
public final class RejectedException extends HivebaseException {
  private static final long serialVersionUID = 1L;

  private final transient Reject first;
  private final String place;

  public RejectedException(Reject first, String place) {
    super(place + ": " + first.reason() + ". Nothing was loaded.");
    this.first = first;
    this.place = place;
  }

  public Reject first() {
    return first;
  }

  public String place() {
    return place;
  }
}
