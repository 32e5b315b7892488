package io.hivebase.mapping;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** DATE, TIMESTAMP and TIMESTAMP WITH LOCAL TIME ZONE, which is written in UTC. */
final class MomentCodec extends Codec {
  private final boolean date;
  private final boolean zoned;

  MomentCodec(ColumnType type, byte @Nullable [] nulls) {
    super(type, false, nulls);
    date = type.kind() == ColumnType.Kind.DATE;
    zoned = type.kind() == ColumnType.Kind.TIMESTAMP_TZ;
  }

  @Override
  void read(byte[] bytes, int offset, int length, Value into) {
    if (!(zoned
        ? scanZoned(bytes, offset, length, into)
        : Moments.scan(bytes, offset, length, into))) {
      throw notText(bytes, offset, length);
    }
    fit(into, bytes, offset, length);
  }

  /** Turns the timestamp that the text spelled into a value of the type. */
  void fit(Value value, byte[] bytes, int offset, int length) {
    if (date) {
      if (value.getLong() % Moments.SECONDS_PER_DAY != 0 || value.nanos() != 0) {
        throw BadValueException.cannotRead(bytes, offset, length, "a DATE holds no time of day")
            .withRemedy("Declare the column TIMESTAMP.");
      }
      value.setLong(value.getLong() / Moments.SECONDS_PER_DAY);
    }
  }

  /** Reads a date, a time and a zone. The zone starts where the time's characters end. */
  static boolean scanZoned(byte[] bytes, int offset, int length, Value into) {
    int local = Math.min(length, "yyyy-MM-dd ".length());
    while (local < length && bytes[offset + local] >= '.' && bytes[offset + local] <= ':') {
      local++;
    }
    if (!Moments.scan(bytes, offset, local, into)) {
      return false;
    }
    try {
      ZoneId zone = ZoneId.of(Digits.ascii(bytes, offset + local, length - local).trim());
      LocalDateTime time = LocalDateTime.ofEpochSecond(into.getLong(), 0, ZoneOffset.UTC);
      into.setTimestamp(time.atZone(zone).toEpochSecond(), into.nanos());
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }

  @Override
  void write(Value value, ByteSink out) {
    long day = date ? value.getLong() : Math.floorDiv(value.getLong(), Moments.SECONDS_PER_DAY);
    if (day < Moments.FIRST_DAY || day > Moments.LAST_DAY) {
      throw new BadValueException("cannot store a day outside the years 1 to 9999");
    }
    Moments.writeDate(day, out);
    if (!date) {
      Moments.writeTime(
          (int) (value.getLong() - day * Moments.SECONDS_PER_DAY), value.nanos(), out);
    }
    if (zoned) {
      out.writeUtf8(value.nanos() == 0 ? ".0 UTC" : " UTC");
    }
  }
}
