package io.hivebase.load.engine;

import io.hivebase.load.Workers;
import io.hivebase.load.row.RowSink;
import io.hivebase.load.row.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Takes sort keys from one part of an input that is too large to hold. */
final class KeySampler implements RowSink {
  private static final int KEYS_PER_RANGE = 200;

  private final List<byte[]> keys = new ArrayList<>();
  private final int wanted;
  private final boolean whole;
  private final Random random = new Random(0);
  private long seen;
  private long rejects;

  private KeySampler(int wanted, boolean whole) {
    this.wanted = wanted;
    this.whole = whole;
  }

  /** Keys that stand for about equal numbers of bytes. */
  static List<byte[]> sample(RowSource source, int ranges, int threads) throws IOException {
    List<byte[]> sample = new ArrayList<>();
    if (ranges == 1) {
      return sample;
    }
    long total = source.bytes();
    double keysPerByte = (double) KEYS_PER_RANGE * ranges / total;
    KeySampler[] samplers = new KeySampler[source.parts()];
    long before = 0;
    for (int part = 0; part < samplers.length; part++) {
      long after = before + source.size(part);
      int wanted = (int) (after * keysPerByte) - (int) (before * keysPerByte);
      // In sorted input a part's head says nothing of its rest, which matters if the part is large.
      samplers[part] = new KeySampler(wanted, source.size(part) > total / ranges / 2);
      before = after;
    }
    new Workers(samplers.length).run(threads, (part, worker) -> samplers[part].read(source, part));
    for (KeySampler sampler : samplers) {
      sample.addAll(sampler.keys);
    }
    return sample;
  }

  private void read(RowSource source, int part) throws IOException {
    try {
      if (wanted > 0) {
        source.sample(part, this);
      }
    } catch (Enough e) {
      // The sample is complete.
    }
  }

  @Override
  public void row(long position, byte[] bytes, int offset, int keyLength, int bodyLength) {
    seen++;
    if (keys.size() < wanted) {
      keys.add(Arrays.copyOfRange(bytes, offset, offset + keyLength));
    } else if (!whole) {
      throw new Enough();
    } else if (random.nextDouble() * seen < wanted) {
      keys.set(random.nextInt(wanted), Arrays.copyOfRange(bytes, offset, offset + keyLength));
    }
  }

  @Override
  public void reject(long position, String reason, String text) {
    // Input that is all wrong is not worth reading to its end.
    if (++rejects > seen + 1000) {
      throw new Enough();
    }
  }

  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
