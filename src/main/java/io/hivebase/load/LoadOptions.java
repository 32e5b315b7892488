package io.hivebase.load;

import io.hivebase.load.row.RejectHandler;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The choices for one load. */
public final class LoadOptions {
  private boolean cells;
  private OnDuplicate onDuplicate = OnDuplicate.FAIL;
  private long maxRejects;
  private RejectHandler rejects = reject -> {};
  private boolean replace;
  private boolean snapshot = true;
  private boolean allowEmptyReplace;
  private boolean dryRun;
  private @Nullable Path prepare;
  private @Nullable Path staging;
  private Engine engine = Engine.AUTO;
  private WriteMode write = WriteMode.AUTO;
  private long timestamp = System.currentTimeMillis();
  private long memory = Runtime.getRuntime().maxMemory() / 5 * 3;
  private int threads = Runtime.getRuntime().availableProcessors();
  private Progress progress = (stage, fraction) -> {};

  /** The source gives single cells, not rows. */
  public LoadOptions cells(boolean value) {
    cells = value;
    return this;
  }

  public boolean cells() {
    return cells;
  }

  public LoadOptions onDuplicate(OnDuplicate value) {
    onDuplicate = value;
    return this;
  }

  public OnDuplicate onDuplicate() {
    return onDuplicate;
  }

  public LoadOptions maxRejects(long value) {
    maxRejects = value;
    return this;
  }

  public long maxRejects() {
    return maxRejects;
  }

  public LoadOptions rejects(RejectHandler value) {
    rejects = value;
    return this;
  }

  public RejectHandler rejects() {
    return rejects;
  }

  /** Leaves exactly the new rows in the mapped columns. */
  public LoadOptions replace(boolean value) {
    replace = value;
    return this;
  }

  public boolean replace() {
    return replace;
  }

  /** Whether a replace takes a snapshot first. */
  public LoadOptions snapshot(boolean value) {
    snapshot = value;
    return this;
  }

  public boolean snapshot() {
    return snapshot;
  }

  public LoadOptions allowEmptyReplace(boolean value) {
    allowEmptyReplace = value;
    return this;
  }

  public boolean allowEmptyReplace() {
    return allowEmptyReplace;
  }

  /** Reads, sorts and checks everything, and writes nothing. */
  public LoadOptions dryRun(boolean value) {
    dryRun = value;
    return this;
  }

  public boolean dryRun() {
    return dryRun;
  }

  /** Stops before the commit, and leaves the load in this new or empty folder. */
  public LoadOptions prepare(@Nullable Path value) {
    prepare = value;
    return this;
  }

  public @Nullable Path prepare() {
    return prepare;
  }

  /** The folder in which the load makes its own. */
  public LoadOptions staging(@Nullable Path value) {
    staging = value;
    return this;
  }

  public @Nullable Path staging() {
    return staging;
  }

  public LoadOptions engine(Engine value) {
    engine = value;
    return this;
  }

  public Engine engine() {
    return engine;
  }

  public LoadOptions write(WriteMode value) {
    write = value;
    return this;
  }

  public WriteMode write() {
    return write;
  }

  /** The time of the load's cells. By default, when these options were made. */
  public LoadOptions timestamp(long value) {
    timestamp = value;
    return this;
  }

  public long timestamp() {
    return timestamp;
  }

  /** The bytes of heap that the load may use in this process. */
  public LoadOptions memory(long value) {
    memory = value;
    return this;
  }

  public long memory() {
    return memory;
  }

  public LoadOptions threads(int value) {
    threads = value;
    return this;
  }

  public int threads() {
    return threads;
  }

  public LoadOptions progress(Progress value) {
    progress = value;
    return this;
  }

  public Progress progress() {
    return progress;
  }
}
