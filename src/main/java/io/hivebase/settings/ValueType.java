package io.hivebase.settings;

import java.util.Arrays;
import java.util.function.Predicate;

/** The values that a setting accepts. */
final class ValueType {
  static final ValueType BOOLEAN = createChoice("true", "false");
  static final ValueType TEXT = new ValueType("text", text -> true);
  static final ValueType SIZE =
      new ValueType("a size such as 64m", text -> text.matches("(?i)\\d{1,18}|\\d{1,6}[kmgt]"));

  private final String description;
  private final Predicate<String> validator;

  private ValueType(String description, Predicate<String> validator) {
    this.description = description;
    this.validator = validator;
  }

  static ValueType createChoice(String... choices) {
    return new ValueType(
        "one of " + String.join(", ", choices),
        text -> Arrays.stream(choices).anyMatch(text::equalsIgnoreCase));
  }

  static ValueType createCount(String unit) {
    return new ValueType(
        "a number of " + unit + " from 1 to " + Integer.MAX_VALUE,
        text -> text.matches("[1-9]\\d{0,9}") && Long.parseLong(text) <= Integer.MAX_VALUE);
  }

  boolean accepts(String text) {
    return validator.test(text);
  }

  @Override
  public String toString() {
    return description;
  }
}
