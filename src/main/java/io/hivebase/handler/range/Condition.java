package io.hivebase.handler.range;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a row must satisfy to pass a query's predicate: tests of single columns under AND and OR.
 * There is no NOT, and no test passes a NULL. Whatever cannot be said so is {@link #ALWAYS}.
 */
public final class Condition {
  /** The field number of a test that is on a whole column. */
  public static final int WHOLE = -1;

  public static final Condition ALWAYS = branch(Kind.ALL, Collections.emptyList());

  /** A test, an AND or an OR. */
  public enum Kind {
    TEST,
    ALL,
    ANY
  }

  private final Kind kind;
  private final List<Condition> parts;
  private final int column;
  private final int field;
  private final ByteRanges values;

  private Condition(Kind kind, List<Condition> parts, int column, int field, ByteRanges values) {
    this.kind = kind;
    this.parts = parts;
    this.column = column;
    this.field = field;
    this.values = values;
  }

  /** The column, or that field of it, is not NULL and is among values made by {@link Values}. */
  public static Condition test(int column, int field, ByteRanges values) {
    return new Condition(Kind.TEST, Collections.emptyList(), column, field, values);
  }

  public static Condition all(List<Condition> parts) {
    return combine(Kind.ALL, parts);
  }

  public static Condition any(List<Condition> parts) {
    return parts.stream().anyMatch(Condition::isAlways) ? ALWAYS : combine(Kind.ANY, parts);
  }

  /** Flattens nested parts of the same kind, and makes one test of all those on one column. */
  private static Condition combine(Kind kind, List<Condition> parts) {
    Map<Long, List<Condition>> tests = new LinkedHashMap<>();
    List<Condition> combined = new ArrayList<>();
    for (Condition part : parts) {
      for (Condition each : part.kind == kind ? part.parts : Collections.singletonList(part)) {
        if (each.kind == Kind.TEST) {
          long operand = ((long) each.column << 32) + each.field;
          tests.computeIfAbsent(operand, unused -> new ArrayList<>()).add(each);
        } else {
          combined.add(each);
        }
      }
    }
    for (List<Condition> same : tests.values()) {
      Condition first = same.get(0);
      ByteRanges values = branch(kind, same).values(first.column, first.field);
      combined.add(test(first.column, first.field, values));
    }
    return combined.size() == 1 ? combined.get(0) : branch(kind, combined);
  }

  private static Condition branch(Kind kind, List<Condition> parts) {
    return new Condition(kind, parts, -1, WHOLE, ByteRanges.ALL);
  }

  public Kind kind() {
    return kind;
  }

  public List<Condition> parts() {
    return parts;
  }

  /** The column of a test. */
  public int column() {
    return column;
  }

  public boolean isAlways() {
    return kind == Kind.ALL && parts.isEmpty();
  }

  /** The values that one column or field can have in a row that satisfies this condition. */
  public ByteRanges values(int ofColumn, int ofField) {
    if (kind == Kind.TEST) {
      return column == ofColumn && field == ofField ? values : ByteRanges.ALL;
    }
    List<ByteRanges> each =
        parts.stream().map(part -> part.values(ofColumn, ofField)).collect(Collectors.toList());
    return kind == Kind.ANY
        ? ByteRanges.union(each)
        : each.stream().reduce(ByteRanges.ALL, ByteRanges::intersect);
  }
}
