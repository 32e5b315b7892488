package io.hivebase.inspect;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One thing that is wrong with a mapping. */
final class Finding {
  private final String problem;
  private final @Nullable String example;
  private final Supplier<String> correction;

  /** The correction is asked for last, when later findings have changed the column too. */
  Finding(String problem, @Nullable String example, Supplier<String> correction) {
    this.problem = problem;
    this.example = example;
    this.correction = correction;
  }

  Finding(String problem, @Nullable String example, List<Field> corrected) {
    this(
        problem,
        example,
        () -> corrected.stream().map(Field::toString).collect(Collectors.joining("; ")));
  }

  @Override
  public String toString() {
    return problem
        + (example == null ? "" : "\n   Sample:  " + example)
        + "\n   Correct: "
        + correction.get();
  }
}
