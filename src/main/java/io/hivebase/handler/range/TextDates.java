package io.hivebase.handler.range;

import static io.hivebase.handler.range.ByteRange.ascii;

import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Where days lie when spelt yyyy-MM-dd, perhaps with a month or day of one digit, or a time. */
final class TextDates {
  private static final ByteRanges READABLE =
      Ordinals.between(ordinal(LocalDate.of(1, 1, 1)), ordinal(LocalDate.of(9999, 12, 31)));

  private TextDates() {}

  static ByteRanges stored(ByteRanges days) {
    List<ByteRange> stored = new ArrayList<>();
    for (ByteRange range : days.intersect(READABLE).list()) {
      LocalDate stop = LocalDate.ofEpochDay(Ordinals.high(range).longValue() + 1);
      LocalDate day = LocalDate.ofEpochDay(Ordinals.low(range).longValue());
      while (day.isBefore(stop)) {
        day = addLongestFrom(day, stop, stored);
      }
    }
    return ByteRanges.of(stored);
  }

  /** Adds whole years, a whole month or one day, and returns the day after. */
  private static LocalDate addLongestFrom(LocalDate day, LocalDate stop, List<ByteRange> stored) {
    String year = year(day.getYear());
    if (day.getDayOfYear() == 1 && day.getYear() < stop.getYear()) {
      byte[] last = ascii(year(stop.getYear() - 1));
      stored.add(new ByteRange(ascii(year), ByteRange.afterPrefix(last)));
      return stop.withDayOfYear(1);
    }
    boolean wholeMonth = day.getDayOfMonth() == 1 && !day.plusMonths(1).isAfter(stop);
    for (String month : spellings(day.getMonthValue())) {
      String prefix = year + "-" + month + "-";
      if (wholeMonth) {
        stored.add(ByteRange.startingWith(ascii(prefix)));
        continue;
      }
      for (String dayOfMonth : spellings(day.getDayOfMonth())) {
        stored.add(ByteRange.point(ascii(prefix + dayOfMonth)));
        stored.add(ByteRange.startingWith(ascii(prefix + dayOfMonth + " ")));
        stored.add(ByteRange.startingWith(ascii(prefix + dayOfMonth + "T")));
      }
    }
    return wholeMonth ? day.plusMonths(1) : day.plusDays(1);
  }

  private static String[] spellings(int number) {
    return number < 10 ? new String[] {"0" + number, "" + number} : new String[] {"" + number};
  }

  private static String year(int year) {
    return Integer.toString(10_000 + year).substring(1);
  }

  private static BigInteger ordinal(LocalDate day) {
    return BigInteger.valueOf(day.toEpochDay());
  }
}
