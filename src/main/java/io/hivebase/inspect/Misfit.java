package io.hivebase.inspect;

import io.hivebase.mapping.Codec;
import io.hivebase.mapping.ColumnType.Kind;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How some cells fail to fit a type and storage, and which ones they would fit. */
final class Misfit {
  private static final Pattern DIGITS = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9 .-]+");

  final String problem;
  final Sampled example;
  final String type;
  final boolean binary;

  private Misfit(String kind, List<Sampled> wrong, int total, String type, boolean binary) {
    problem = kind + " (" + wrong.size() + " of " + total + " sampled)";
    example = wrong.get(0);
    this.type = type;
    this.binary = binary;
  }

  /**
   * Holds cells against a codec; null if they fit.
   *
   * @param names whether they are row keys or qualifiers
   */
  static @Nullable Misfit of(List<Sampled> cells, Codec codec, boolean names) {
    List<Sampled> wrong = Sampled.those(cells, cell -> cell.problemFor(codec) != null);
    if (wrong.isEmpty()) {
      wrong = misread(cells, codec);
    }
    if (wrong.isEmpty()) {
      return null;
    }
    boolean text = cells.stream().allMatch(Sampled::isText);
    String kind;
    if (codec.binary()) {
      kind =
          wrong.stream().allMatch(Sampled::isText)
              ? "Text cells under a binary mapping"
              : codec.width() > 0 && wrong.get(0).bytes.length != codec.width()
                  ? "Wrong width"
                  : "Unreadable cells";
    } else {
      kind =
          wrong.stream().allMatch(Sampled::isText)
              ? "Unreadable cells"
              : "Binary cells under a text mapping";
    }
    String declared = Field.spell(codec.type());
    if (codec.binary() == text || codec.type().kind() == Kind.BINARY) {
      if (fitsOtherStorage(cells, codec)) {
        return new Misfit(kind, wrong, cells.size(), declared, !codec.binary());
      }
    }
    Guess guess = names ? Guess.ofNames(cells) : Guess.ofValues(cells);
    String type = guess.binary ? sameSort(codec.type().kind(), guess.type) : guess.type;
    return new Misfit(kind, wrong, cells.size(), type, guess.binary);
  }

  /** Cells that read without an error, but not as their writer meant them. */
  private static List<Sampled> misread(List<Sampled> cells, Codec codec) {
    if (codec.type().isText()) {
      return Sampled.those(cells, cell -> !cell.isText());
    }
    List<Sampled> values = Sampled.those(cells, cell -> cell.bytes.length > 0);
    if (codec.width() < 2 || !codec.type().isPrimitive()) {
      return Collections.emptyList();
    }
    // Any few bytes can spell a number by chance, so it takes every cell or else eight digits.
    List<Sampled> digits = Sampled.those(values, value -> value.matches(DIGITS));
    if (!digits.isEmpty() && (digits.size() == values.size() || codec.width() == Long.BYTES)) {
      return digits;
    }
    boolean words =
        codec.width() > 2
            && values.stream().allMatch(value -> value.matches(WORD))
            && values.stream().map(value -> ByteBuffer.wrap(value.bytes)).distinct().count() > 2;
    return words ? values : Collections.emptyList();
  }

  private static boolean fitsOtherStorage(List<Sampled> cells, Codec codec) {
    Kind kind = codec.type().kind();
    if (!codec.type().isPrimitive()
        || codec.type().isText()
        || kind == Kind.DATE
        || kind == Kind.TIMESTAMP
        || kind == Kind.TIMESTAMP_TZ) {
      return false;
    }
    return Sampled.allRead(cells, Codec.of(codec.type(), !codec.binary()));
  }

  /** Bytes alone cannot tell an integer from a floating-point number, but the declaration can. */
  private static String sameSort(Kind declared, String guessed) {
    if (declared == Kind.FLOAT || declared == Kind.DOUBLE) {
      return guessed.equals("INT") ? "FLOAT" : guessed.equals("BIGINT") ? "DOUBLE" : guessed;
    }
    return guessed;
  }
}
