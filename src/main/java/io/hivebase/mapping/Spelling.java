package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user has said about the way that a file spells its dates and numbers. Immutable. */
public final class Spelling {
  /** The JDK recurses into optional sections. */
  private static final int MAX_PATTERN = 500;

  final @Nullable String pattern;
  final @Nullable DateTimeFormatter dateFormat;
  final @Nullable Boolean decimalComma;

  /**
   * Takes the user's word, or null where there is none.
   *
   * @param dateFormat a pattern of {@link DateTimeFormatter}
   * @param decimalComma whether the decimal mark is a comma; false says that it is a point
   */
  public Spelling(@Nullable String dateFormat, @Nullable Boolean decimalComma) {
    this.pattern = dateFormat;
    this.dateFormat = dateFormat == null ? null : compile(dateFormat);
    this.decimalComma = decimalComma;
  }

  private static DateTimeFormatter compile(String pattern) {
    String refusal =
        "--date-format \""
            + pattern
            + "\" does not give a whole date and time. Use yyyy for the year, MM for the month, dd"
            + " for the day and HH:mm:ss for the time, as in dd/MM/yyyy.";
    if (pattern.length() > MAX_PATTERN) {
      throw new HivebaseException("--date-format takes at most " + MAX_PATTERN + " characters.");
    }
    try {
      // People write dd and MM also for files whose days and months have one digit.
      String relaxed = pattern.replaceAll("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])", "$1");
      // One pattern serves the DATE and the TIMESTAMP columns, so a time after the date is
      // optional.
      relaxed = relaxed.replaceFirst("^([^\\[']*[dMyu])((?:,? |'T')[Hh][^dMyu\\[]*)$", "$1[$2]");
      DateTimeFormatter format =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(relaxed)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      ZonedDateTime sample = ZonedDateTime.of(2013, 11, 25, 17, 45, 56, 0, ZoneOffset.UTC);
      TemporalAccessor parsed = format.parse(format.format(sample));
      boolean timeLost =
          !parsed.isSupported(ChronoField.NANO_OF_DAY)
              && (parsed.isSupported(ChronoField.MINUTE_OF_HOUR)
                  || parsed.isSupported(ChronoField.HOUR_OF_AMPM));
      if (timeLost || !LocalDate.from(parsed).equals(sample.toLocalDate())) {
        throw new HivebaseException(refusal);
      }
      return format;
    } catch (RuntimeException e) {
      // The JDK answers some odd patterns with a failed cast or an index out of bounds.
      throw new HivebaseException(refusal, e);
    }
  }
}
