package io.hivebase.mapping;

import io.hivebase.mapping.ColumnType.Kind;
import java.nio.charset.StandardCharsets;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as files spell them. Only ISO text is read without allocation. */
final class MomentReader {
  private static final int MAX_LENGTH = 200;

  private final Spelling spelling;

  /** Compiled only for a file that needs them. */
  private static final class Forms {
    static final String[] MONTHS =
        "january february march april may june july august september october november december"
            .split(" ");
    static final Pattern YEAR_FIRST =
        Pattern.compile("(\\d{4})[-/.\u5E74](\\d\\d?)[-/.\u6708](\\d\\d?)(?!\\d)\u65E5?");
    static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?!\\d)");
    static final Pattern YEAR_LAST =
        Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)(?!\\d)");
    static final Pattern DAY_NAME =
        Pattern.compile("(\\d\\d?)[- /]?([A-Za-z]{3,9})\\.?,?[- /]?(\\d{4})(?!\\d)");
    static final Pattern NAME_DAY =
        Pattern.compile("([A-Za-z]{3,9})\\.?[- ](\\d\\d?),?[- ](\\d{4})(?!\\d)");
    static final Pattern TIME =
        Pattern.compile(
            "(?:[Tt]|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9})0*)?)?"
                + "(?: ?([AaPp])[Mm]\\b)? ?(Z|UTC|GMT|[-+][\\d:]+|[A-Za-z]+/[\\w/+-]+)?");
  }

  MomentReader(Spelling spelling) {
    this.spelling = spelling;
  }

  void read(MomentCodec codec, byte[] bytes, int offset, int length, Value into) {
    Kind kind = codec.type().kind();
    if (spelling.dateFormat != null
        || kind == Kind.TIMESTAMP_TZ
        || !Moments.scan(bytes, offset, length, into)) {
      String why = "it is too long for a date";
      if (length <= MAX_LENGTH) {
        why = parse(new String(bytes, offset, length, StandardCharsets.UTF_8), kind, into);
      }
      if (why != null) {
        throw BadValueException.cannotRead(bytes, offset, length, why);
      }
    }
    codec.fit(into, bytes, offset, length);
  }

  /** Reads the text as a timestamp, or says why not. */
  private @Nullable String parse(String text, Kind kind, Value into) {
    try {
      DateTimeFormatter format = spelling.dateFormat;
      if (format != null && format.parseUnresolved(text, new ParsePosition(0)) != null) {
        ParsePosition position = new ParsePosition(0);
        TemporalAccessor parsed = format.parse(text, position);
        LocalDate date = LocalDate.from(parsed);
        LocalTime time = parsed.query(TemporalQueries.localTime());
        String rest = text.substring(position.getIndex());
        if (time == null) {
          return withTime(date, rest, kind, into);
        }
        ZoneId zone = parsed.query(TemporalQueries.zone());
        return rest.isEmpty() ? set(date.atTime(time), zone, kind, into) : unknownForm();
      }
      return parseKnownForm(text, kind, into);
    } catch (DateTimeException e) {
      return "there is no such date or time"
          + (spelling.pattern == null ? "" : " in --date-format " + spelling.pattern);
    }
  }

  private @Nullable String parseKnownForm(String text, Kind kind, Value into) {
    Matcher form = Forms.YEAR_FIRST.matcher(text);
    LocalDate date;
    if (form.lookingAt() || form.usePattern(Forms.COMPACT).lookingAt()) {
      // Eight digits may start with the day, as 01021012 does.
      if (form.pattern() == Forms.COMPACT && number(form, 1) < 1300) {
        return unknownForm();
      }
      date = LocalDate.of(number(form, 1), number(form, 2), number(form, 3));
    } else if (form.usePattern(Forms.DAY_NAME).lookingAt()) {
      date = LocalDate.of(number(form, 3), month(form.group(2)), number(form, 1));
    } else if (form.usePattern(Forms.NAME_DAY).lookingAt()) {
      date = LocalDate.of(number(form, 3), month(form.group(1)), number(form, 2));
    } else if (spelling.pattern == null && form.usePattern(Forms.YEAR_LAST).lookingAt()) {
      int first = number(form, 1);
      int second = number(form, 2);
      if (form.group(3).length() < 4 || (first != second && first <= 12 && second <= 12)) {
        String mark = text.substring(form.end(1), form.end(1) + 1);
        String year = mark + (form.group(3).length() < 4 ? "yy" : "yyyy");
        return String.format(
            "the order of its parts is ambiguous; pass --date-format dd%sMM%s or MM%sdd%s",
            mark, year, mark, year);
      }
      date = LocalDate.of(number(form, 3), Math.min(first, second), Math.max(first, second));
    } else {
      return unknownForm();
    }
    return withTime(date, text.substring(form.end()), kind, into);
  }

  private @Nullable String withTime(LocalDate date, String rest, Kind kind, Value into) {
    if (rest.isEmpty()) {
      return set(date.atStartOfDay(), null, kind, into);
    }
    Matcher time = Forms.TIME.matcher(rest);
    if (!time.matches()) {
      return unknownForm();
    }
    int hour = number(time, 1);
    if (time.group(5) != null) {
      if (hour < 1 || hour > 12) {
        return "AM and PM go with the hours 1 to 12";
      }
      hour = hour % 12 + (time.group(5).equalsIgnoreCase("p") ? 12 : 0);
    }
    int digits = time.group(4) == null ? 0 : time.group(4).length();
    int nanos = number(time, 4) * (int) Digits.powerOfTen(9 - digits);
    ZoneId zone = time.group(6) == null ? null : ZoneId.of(time.group(6));
    return set(date.atTime(hour, number(time, 2), number(time, 3), nanos), zone, kind, into);
  }

  private static @Nullable String set(
      LocalDateTime time, @Nullable ZoneId zone, Kind kind, Value into) {
    if (zone == null && kind == Kind.TIMESTAMP_TZ) {
      return "it needs a time zone, such as Z or +02:00";
    }
    ZoneId effective = zone == null || kind == Kind.DATE ? ZoneOffset.UTC : zone;
    if (effective.getRules().getValidOffsets(time).size() != 1) {
      return "the clocks change at that time, so it needs an offset such as +02:00";
    }
    Instant instant = time.atZone(effective).toInstant();
    into.setTimestamp(instant.getEpochSecond(), instant.getNano());
    return null;
  }

  private String unknownForm() {
    return spelling.pattern == null
        ? "give the form of such dates with --date-format, as in dd/MM/yyyy"
        : "it does not fit --date-format " + spelling.pattern;
  }

  private static int number(Matcher matcher, int group) {
    return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
  }

  /** The number of an English month's name or its start, or 0. */
  private static int month(String name) {
    for (int i = 0; i < Forms.MONTHS.length; i++) {
      if (Forms.MONTHS[i].startsWith(name.toLowerCase(Locale.ROOT))) {
        return i + 1;
      }
    }
    return 0;
  }
}
