package io.hivebase.mapping;

/** Reads and writes ISO dates and times of the years 1 to 9999, with no allocation. */
final class Moments {
  static final int SECONDS_PER_DAY = 86_400;
  static final long FIRST_DAY = -719_162;
  static final long LAST_DAY = 2_932_896;

  /** From 0000-03-01 to 1970-01-01. Years that start in March have their leap day last. */
  private static final int MARCH_EPOCH = 719_468;

  private static final int DAYS_PER_400_YEARS = 146_097;

  private Moments() {}

  /** Reads {@code yyyy-M-d}, then perhaps a space or T and {@code H:m[:s[.f]]}, as a timestamp. */
  static boolean scan(byte[] bytes, int offset, int length, Value into) {
    int end = offset + length;
    if (length < 8 || bytes[offset + 4] != '-') {
      return false;
    }
    int year = Digits.read(bytes, offset, 4);
    int month = part(bytes, offset + 5, end);
    int at = after(bytes, offset + 5, end);
    if (at >= end || bytes[at] != '-') {
      return false;
    }
    int day = part(bytes, at + 1, end);
    at = after(bytes, at + 1, end);
    if (year < 1 || month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) {
      return false;
    }
    into.setTimestamp(epochDay(year, month, day) * SECONDS_PER_DAY, 0);
    return at == end || ((bytes[at] == ' ' || bytes[at] == 'T') && time(bytes, at + 1, end, into));
  }

  private static boolean time(byte[] bytes, int start, int end, Value into) {
    int hour = part(bytes, start, end);
    int at = after(bytes, start, end);
    if (at >= end || bytes[at] != ':') {
      return false;
    }
    int minute = part(bytes, at + 1, end);
    at = after(bytes, at + 1, end);
    int second = 0;
    int nanos = 0;
    if (at < end && bytes[at] == ':') {
      second = part(bytes, at + 1, end);
      at = after(bytes, at + 1, end);
      int digits = end - at - 1;
      if (digits >= 1 && digits <= 9 && bytes[at] == '.') {
        nanos = Digits.read(bytes, at + 1, digits) * (int) Digits.powerOfTen(9 - digits);
        at = end;
      }
    }
    into.setTimestamp(into.getLong() + hour * 3600L + minute * 60L + second, nanos);
    return at == end
        && (hour | minute | second | nanos) >= 0
        && hour < 24
        && minute < 60
        && second < 60;
  }

  /** The number of one or two digits at the position, or -1. */
  private static int part(byte[] bytes, int at, int end) {
    return at < end ? Digits.read(bytes, at, after(bytes, at, end) - at) : -1;
  }

  private static int after(byte[] bytes, int at, int end) {
    return at + 1 < end && Digits.isDigit(bytes[at + 1]) ? at + 2 : at + 1;
  }

  private static int daysIn(int year, int month) {
    if (month == 2) {
      return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
    }
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
  }

  private static long epochDay(int year, int month, int day) {
    int marchYear = month > 2 ? year : year - 1;
    return daysBeforeYear(marchYear) + daysBeforeMonth((month + 9) % 12) + day - 1L - MARCH_EPOCH;
  }

  private static int daysBeforeYear(int marchYear) {
    return marchYear * 365 + marchYear / 4 - marchYear / 100 + marchYear / 400;
  }

  /** From March on, every five months have 153 days. */
  private static int daysBeforeMonth(int monthsSinceMarch) {
    return (153 * monthsSinceMarch + 2) / 5;
  }

  static void writeDate(long epochDay, ByteSink out) {
    int days = (int) epochDay + MARCH_EPOCH;
    int marchYear = (days + 2) * 400 / DAYS_PER_400_YEARS;
    if (daysBeforeYear(marchYear) > days) {
      marchYear--;
    }
    int dayOfYear = days - daysBeforeYear(marchYear);
    int monthsSinceMarch = (5 * dayOfYear + 2) / 153;
    Digits.writePadded(monthsSinceMarch < 10 ? marchYear : marchYear + 1, 4, out);
    writePart('-', (monthsSinceMarch + 2) % 12 + 1, out);
    writePart('-', dayOfYear - daysBeforeMonth(monthsSinceMarch) + 1, out);
  }

  static void writeTime(int secondOfDay, int nanos, ByteSink out) {
    writePart(' ', secondOfDay / 3600, out);
    writePart(':', secondOfDay / 60 % 60, out);
    writePart(':', secondOfDay % 60, out);
    if (nanos > 0) {
      out.write('.');
      Digits.writePadded(nanos, 9, out);
      while (out.array()[out.length() - 1] == '0') {
        out.setLength(out.length() - 1);
      }
    }
  }

  private static void writePart(char before, int value, ByteSink out) {
    byte[] bytes = out.reserve(3);
    int at = out.length();
    bytes[at] = (byte) before;
    bytes[at + 1] = (byte) ('0' + value / 10);
    bytes[at + 2] = (byte) ('0' + value % 10);
    out.setLength(at + 3);
  }
}
