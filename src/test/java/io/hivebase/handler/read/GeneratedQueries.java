package io.hivebase.handler.read;

import io.hivebase.handler.read.KeyKind.Key;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random queries over a generated table, which they call $t. */
record GeneratedQueries(KeyKind kind, List<Key> keys, Random random) {
  /** One that HiveServer2 can answer with no tasks. */
  String simple() {
    return "SELECT " + projection() + " FROM $t WHERE " + predicate(2);
  }

  String complex() {
    return switch (random.nextInt(7)) {
      case 0 -> "SELECT count(*), count(" + pick("s", "n", "ts", "1") + ") FROM $t";
      case 1 -> "SELECT count(*) FROM $t WHERE " + keyTest();
      case 2 -> "SELECT s, count(*), sum(b) FROM $t WHERE " + predicate(1) + " GROUP BY s";
      case 3 ->
          "SELECT n FROM $t WHERE "
              + predicate(1)
              + " UNION ALL SELECT n FROM $t WHERE "
              + predicate(1);
      case 4 -> "SELECT b, n FROM $t WHERE " + predicate(1) + " ORDER BY b, n LIMIT 7";
      default ->
          "SELECT x.s, y.b FROM (SELECT * FROM $t WHERE %s) x %s JOIN (SELECT * FROM %s WHERE %s) y ON x.n = y.n"
              .formatted(
                  predicate(1), pick("", "LEFT", "FULL"), pick("$t", "$t", "$orc"), predicate(1));
    };
  }

  private String projection() {
    String key = kind.type().equals("binary") ? "hex(k)" : "k";
    return pick(key, key + ", s", "n", "b, m['x']", key + ", ts", "m", key + ", s, n, b, m, ts");
  }

  private String predicate(int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return random.nextInt(3) > 0 ? keyTest() : valueTest();
    }
    String joined = "(" + predicate(depth - 1) + pick(" AND ", " OR ") + predicate(depth - 1) + ")";
    return random.nextInt(6) == 0 ? "NOT " + joined : joined;
  }

  private String keyTest() {
    int field = random.nextInt(kind.operands().size());
    String operand = kind.operands().get(field);
    Supplier<String> literal = () -> keys.get(random.nextInt(keys.size())).literals().get(field);
    boolean text = literal.get().startsWith("'");
    if (text && random.nextInt(4) == 0) {
      return like(operand);
    } else if (random.nextInt(8) == 0 && !kind.type().matches("binary|date|timestamp")) {
      operand =
          (text
                  ? pick("upper(%s)", "reverse(%s)", "CAST(%s AS string)")
                  : pick(
                      "abs(%s)",
                      "CAST(%s AS double)", "CAST(%s AS tinyint)", "CAST(%s AS decimal(30,3))"))
              .formatted(operand);
    } else if (field > 0 && random.nextBoolean()) {
      String first = keys.get(random.nextInt(keys.size())).literals().get(0);
      return "(k.a = " + first + " AND " + test(operand, literal) + ")";
    }
    return test(operand, literal);
  }

  private String valueTest() {
    return switch (random.nextInt(8)) {
      case 0, 1 -> test("s", () -> "'" + KeyKind.word(random) + "'");
      case 2 -> like("s");
      case 3, 4, 5 -> test(pick("n", "b"), () -> "" + KeyKind.integer(random, 32));
      case 6 -> pick("s", "n", "b", "m['y']") + pick(" IS NULL", " IS NOT NULL");
      default -> test("ts", () -> "" + (100 + random.nextInt(250)));
    };
  }

  private String like(String operand) {
    return operand
        + pick(" LIKE '", " LIKE '", " NOT LIKE '")
        + pick("a", "b", "ab", "é", "\\\\%", "")
        + pick("%", "%", "_%", "%a")
        + "'";
  }

  private String test(String operand, Supplier<String> literal) {
    // Hive compares BINARY lists by identity.
    boolean lists = !kind.type().equals("binary") || !operand.equals("k");
    return switch (random.nextInt(lists ? 6 : 4)) {
      case 0 -> literal.get() + pick(" = ", " < ", " >= ") + operand;
      case 1 ->
          operand + pick(" ", " ", " NOT ") + "BETWEEN " + literal.get() + " AND " + literal.get();
      case 2, 3 ->
          operand
              + pick(" = ", " = ", " < ", " <= ", " > ", " >= ", " <> ", " <=> ")
              + literal.get();
      default ->
          operand
              + pick(" ", " ", " NOT ")
              + Stream.generate(literal)
                  .limit(1 + random.nextInt(6))
                  .collect(Collectors.joining(", ", "IN (", ")"));
    };
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }
}
