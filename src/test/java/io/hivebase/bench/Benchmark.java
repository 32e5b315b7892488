package io.hivebase.bench;

/** A set of cases that time hivebase beside a peer. */
interface Benchmark {
  void run(Bench bench) throws Exception;
}
