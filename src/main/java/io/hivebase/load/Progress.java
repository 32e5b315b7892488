package io.hivebase.load;

/** Hears how far a load is, from any thread. */
public interface Progress {
  /** The stage is a word such as "reading", and the fraction runs from 0 to 1 within it. */
  void report(String stage, double fraction);
}
