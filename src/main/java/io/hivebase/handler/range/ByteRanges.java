package io.hivebase.handler.range;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** A set of byte strings, held as sorted ranges that neither overlap nor touch. Immutable. */
public final class ByteRanges {
  public static final ByteRanges ALL = of(ByteRange.ALL);
  public static final ByteRanges NONE = of();

  private final List<ByteRange> ranges;

  private ByteRanges(List<ByteRange> ranges) {
    this.ranges = Collections.unmodifiableList(ranges);
  }

  public static ByteRanges of(ByteRange... ranges) {
    return of(Arrays.asList(ranges));
  }

  /** The union of ranges given in any order. */
  public static ByteRanges of(Collection<ByteRange> ranges) {
    List<ByteRange> sorted = new ArrayList<>(ranges);
    sorted.removeIf(ByteRange::isEmpty);
    sorted.sort((a, b) -> ByteRange.compare(a.start(), b.start()));
    List<ByteRange> merged = new ArrayList<>();
    for (ByteRange next : sorted) {
      ByteRange last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      byte[] stop = last == null ? null : last.stop();
      if (last == null || (stop != null && ByteRange.compare(stop, next.start()) < 0)) {
        merged.add(next);
      } else if (stop != null && next.endsAfter(stop)) {
        merged.set(merged.size() - 1, new ByteRange(last.start(), next.stop()));
      }
    }
    return new ByteRanges(merged);
  }

  public static ByteRanges union(Collection<ByteRanges> sets) {
    List<ByteRange> all = new ArrayList<>();
    sets.forEach(set -> all.addAll(set.ranges));
    return of(all);
  }

  public List<ByteRange> list() {
    return ranges;
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  /** The one range from the lowest start to the highest stop. The set must not be empty. */
  public ByteRange span() {
    return new ByteRange(ranges.get(0).start(), ranges.get(ranges.size() - 1).stop());
  }

  public boolean isAll() {
    return ranges.size() == 1 && span().start().length == 0 && span().stop() == null;
  }

  public boolean isPoints() {
    return ranges.stream().allMatch(ByteRange::isPoint);
  }

  public ByteRanges intersect(ByteRanges other) {
    List<ByteRange> common = new ArrayList<>();
    for (ByteRange window : other.ranges) {
      common.addAll(within(window).ranges);
    }
    return new ByteRanges(common);
  }

  /** The part of this set inside a window, such as a region. */
  public ByteRanges within(ByteRange window) {
    List<ByteRange> inside = new ArrayList<>();
    for (int i = firstEndingAfter(window.start()); i < ranges.size(); i++) {
      ByteRange range = ranges.get(i);
      byte[] stop = range.stop();
      ByteRange part =
          new ByteRange(
              ByteRange.compare(range.start(), window.start()) > 0 ? range.start() : window.start(),
              stop != null && window.endsAfter(stop) ? stop : window.stop());
      if (part.isEmpty()) {
        break;
      }
      inside.add(part);
    }
    return new ByteRanges(inside);
  }

  /** The parts between ascending cuts, without the empty ones. */
  public List<ByteRanges> cutAt(List<byte[]> cuts) {
    List<ByteRanges> parts = new ArrayList<>();
    for (int i = 0; i <= cuts.size(); i++) {
      byte[] start = i == 0 ? new byte[0] : cuts.get(i - 1);
      parts.add(within(new ByteRange(start, i == cuts.size() ? null : cuts.get(i))));
    }
    parts.removeIf(ByteRanges::isEmpty);
    return parts;
  }

  private int firstEndingAfter(byte[] bytes) {
    int low = 0;
    int high = ranges.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ranges.get(middle).endsAfter(bytes)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  @Override
  public String toString() {
    return ranges.size() <= 8 ? ranges.toString() : ranges.size() + " ranges in " + span();
  }
}
