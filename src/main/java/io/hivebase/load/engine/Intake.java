package io.hivebase.load.engine;

import io.hivebase.load.row.Origin;
import io.hivebase.load.row.Reject;
import io.hivebase.load.row.RowFailure;
import io.hivebase.load.row.RowLayout;
import io.hivebase.load.row.RowSink;
import io.hivebase.load.row.RowSource;
import io.hivebase.load.sort.RowBuffer;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Report;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Everything before the sort, on one thread: rows go into a buffer, and rejects into files. */
final class Intake implements RowSink {
  /** Looks at the buffer after about every megabyte, and at the end of each part. */
  interface Watcher {
    void look(Intake intake) throws IOException;
  }

  private static final int LOOK_EVERY_BYTES = 1 << 20;

  private final LoadPlan plan;
  private final FileSystem fs;
  private final Path folder;
  private final AtomicLong rejects;
  private final Watcher watcher;
  private final boolean replace;
  private final Report report = new Report();
  private RowBuffer buffer = new RowBuffer();
  private long nextLook = LOOK_EVERY_BYTES;
  private long rows;
  private int part;
  private @Nullable DataOutputStream rejectFile;
  private @Nullable Reject firstReject;

  Intake(LoadPlan plan, FileSystem fs, Path folder, AtomicLong rejects, Watcher watcher) {
    this.plan = plan;
    this.fs = fs;
    this.folder = folder;
    this.rejects = rejects;
    this.watcher = watcher;
    replace = plan.options().replace();
  }

  void read(RowSource source, int number) throws IOException {
    part = number;
    try {
      source.read(part, this);
    } finally {
      if (rejectFile != null) {
        rejectFile.close();
        rejectFile = null;
      }
    }
    watcher.look(this);
  }

  @Override
  public void row(long position, byte[] bytes, int offset, int keyLength, int bodyLength)
      throws IOException {
    long origin = Origin.of(part, position);
    if (replace && (bytes[offset + keyLength] & RowLayout.TIMED) != 0) {
      throw RowFailure.refusal(
          origin,
          "a replace cannot take supplied timestamps, since it tells old cells from new by their time",
          "Leave the timestamp out, or load without replacing.");
    }
    buffer.add(origin, bytes, offset, keyLength, bodyLength);
    rows++;
    if (buffer.bytes() >= nextLook) {
      nextLook = buffer.bytes() + LOOK_EVERY_BYTES;
      watcher.look(this);
    }
  }

  @Override
  public void reject(long position, String reason, String text) throws IOException {
    Reject reject = new Reject(part, position, reason, text);
    if (firstReject == null) {
      firstReject = reject;
    }
    if (rejects.incrementAndGet() > plan.options().maxRejects()) {
      throw Rejects.tooMany(firstReject);
    }
    if (rejectFile == null) {
      rejectFile =
          new DataOutputStream(new BufferedOutputStream(fs.create(Rejects.file(folder, part))));
    }
    reject.write(rejectFile);
    report.add(Report.Count.REJECTS, 1);
  }

  int part() {
    return part;
  }

  RowBuffer buffer() {
    return buffer;
  }

  /** Hands over the rows so far, and goes on with an empty buffer. */
  RowBuffer takeBuffer() {
    RowBuffer full = buffer;
    buffer = new RowBuffer();
    nextLook = LOOK_EVERY_BYTES;
    return full;
  }

  Report finish() {
    report.add(Report.Count.ROWS, rows);
    return report;
  }
}
