package io.hivebase;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Assertions;

/**
 * Seeded texts for a parser: good examples with a few edits, and runs of its own pieces. {@code
 * -Dfuzz.scale=100} makes a run a hundred times as long.
 */
public final class Fuzz {
  private static final int SCALE = Integer.getInteger("fuzz.scale", 1);
  private static final int LONG_INPUT = 100_000;
  private static final List<String> ODD =
      List.of(
          " ",
          "\t",
          "\n",
          "\r",
          "\0",
          "\\",
          "'",
          "\"",
          "%s",
          "$1",
          "-",
          "0",
          "99999999999",
          "é",
          "İ",
          "北",
          "😀",
          "\u00A0",
          "\u2028",
          "\uFEFF");

  /** Reads a text and checks the result. */
  public interface Parser {
    void read(String text) throws Exception;
  }

  private final Random random = new Random(7);
  private final List<String> examples;
  private final List<String> pieces;

  /** The pieces stand between spaces. */
  public Fuzz(String pieces, String... examples) {
    this.examples = List.of(examples);
    this.pieces = List.of(pieces.split(" "));
  }

  /**
   * Each text must be read, or refused by a HivebaseException with a message, and both must happen.
   * Very long texts come last, to find recursion and runaway matching.
   */
  public void check(int texts, Parser parser) {
    AtomicReference<String> current = new AtomicReference<>();
    Assertions.assertTimeoutPreemptively(
        Duration.ofMinutes(2L * SCALE),
        () -> {
          int read = 0;
          for (int i = 0; i < texts * SCALE; i++) {
            current.set(text());
            read += isRead(parser, current.get()) ? 1 : 0;
          }
          Assertions.assertTrue(0 < read && read < texts * SCALE, read + " texts were read");
          for (String piece : pieces) {
            current.set(repeated(piece));
            isRead(parser, current.get());
          }
          current.set(repeated(" "));
          isRead(parser, current.get());
        },
        () -> "No answer for " + shown(current.get()));
  }

  public String text() {
    StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "" : pick(examples));
    for (int edits = random.nextInt(text.isEmpty() ? 8 : 4); edits > 0; edits--) {
      int at = boundary(text);
      int end = random.nextInt(3) == 0 ? Math.max(at, boundary(text)) : at;
      text.replace(at, end, random.nextInt(5) == 0 ? "" : piece());
    }
    return text.toString();
  }

  private String repeated(String piece) {
    StringBuilder text = new StringBuilder(pick(examples));
    return text.insert(boundary(text), piece.repeat(LONG_INPUT / piece.length())).toString();
  }

  private int boundary(StringBuilder text) {
    return text.offsetByCodePoints(0, random.nextInt(text.codePointCount(0, text.length()) + 1));
  }

  private String piece() {
    return pick(random.nextInt(4) == 0 ? ODD : pieces);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static boolean isRead(Parser parser, String text) {
    try {
      parser.read(text);
      return true;
    } catch (HivebaseException refusal) {
      Assertions.assertTrue(refusal.getMessage().length() > 15, () -> "For " + shown(text));
      return false;
    } catch (Exception | AssertionError | StackOverflowError fault) {
      throw new AssertionError("For " + shown(text), fault);
    }
  }

  private static String shown(String text) {
    return "<%.200s>".formatted(text);
  }
}
