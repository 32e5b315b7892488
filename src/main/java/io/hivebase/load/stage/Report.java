package io.hivebase.load.stage;

import java.util.ArrayList;
import java.util.List;

/** What one task, or a whole load, has counted and written. */
public final class Report {
  /** The things that a load counts. */
  public enum Count {
    ROWS,
    REJECTS,
    DUPLICATES,
    CELLS,
    /** Deletes left out because the table was empty. */
    SKIPPED_DELETES
  }

  private final long[] counts = new long[Count.values().length];
  private final List<Chunk> chunks = new ArrayList<>();
  private long expiry = Long.MAX_VALUE;

  public static Report read(Fields in) {
    Report report = new Report();
    for (Count count : Count.values()) {
      report.add(count, in.number(count.name()));
    }
    for (int i = 0; i < in.number("chunks"); i++) {
      report.chunks.add(Chunk.read(in.under("chunk").under(i)));
    }
    report.expiry = in.number("expiry");
    return report;
  }

  public void write(Fields out) {
    for (Count count : Count.values()) {
      out.put(count.name(), get(count));
    }
    out.put("chunks", chunks.size()).put("expiry", expiry);
    for (int i = 0; i < chunks.size(); i++) {
      chunks.get(i).write(out.under("chunk").under(i));
    }
  }

  public void add(Count count, long amount) {
    counts[count.ordinal()] += amount;
  }

  public void add(Report other) {
    for (Count count : Count.values()) {
      add(count, other.get(count));
    }
    chunks.addAll(other.chunks);
    expiresAt(other.expiry);
  }

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  /** The chunks, in key order. */
  public List<Chunk> chunks() {
    return chunks;
  }

  public void expiresAt(long time) {
    expiry = Math.min(expiry, time);
  }

  /** When the first cell passes its family's TTL. */
  public long expiry() {
    return expiry;
  }
}
