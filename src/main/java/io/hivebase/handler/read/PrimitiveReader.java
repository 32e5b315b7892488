package io.hivebase.handler.read;

import io.hivebase.mapping.Codec;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.Value;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Reads a primitive into its Writable. */
final class PrimitiveReader implements CellReader {
  private final Codec codec;
  private final ColumnType.Kind kind;
  private final PrimitiveTypeInfo type;
  private final Value value = new Value();
  private final Object writable;

  PrimitiveReader(Codec codec, PrimitiveTypeInfo type) {
    this.codec = codec;
    this.type = type;
    kind = codec.type().kind();
    writable = ReflectionUtils.newInstance(type.getPrimitiveWritableClass(), null);
  }

  /** Where a struct's codec puts this field, for {@link #decoded}. */
  Value value() {
    return value;
  }

  @Override
  public @Nullable Object read(byte[] bytes, int offset, int length) {
    return codec.decode(bytes, offset, length, value) ? decoded() : null;
  }

  /** The value, which is not NULL, as a Writable. */
  Object decoded() {
    switch (kind) {
      case STRING:
        ((Text) writable).set(value.array(), value.offset(), value.length());
        return writable;
      case INT:
        ((IntWritable) writable).set((int) value.getLong());
        return writable;
      case BIGINT:
        ((LongWritable) writable).set(value.getLong());
        return writable;
      case DOUBLE:
        ((DoubleWritable) writable).set(value.getDouble());
        return writable;
      default:
        setRarer();
        return writable;
    }
  }

  /** Apart from the common types, so that {@link #decoded} is small enough to be inlined. */
  private void setRarer() {
    switch (kind) {
      case BOOLEAN:
        ((BooleanWritable) writable).set(value.getLong() != 0);
        break;
      case TINYINT:
        ((ByteWritable) writable).set((byte) value.getLong());
        break;
      case SMALLINT:
        ((ShortWritable) writable).set((short) value.getLong());
        break;
      case FLOAT:
        ((FloatWritable) writable).set((float) value.getDouble());
        break;
      case DECIMAL:
        if (value.isCompact()) {
          ((HiveDecimalWritable) writable).setFromLongAndScale(value.getLong(), value.scale());
        } else {
          ((HiveDecimalWritable) writable).set(HiveDecimal.create(value.getDecimal()));
        }
        break;
      case VARCHAR:
        ((HiveVarcharWritable) writable).set(text(), codec.type().maxLength());
        break;
      case CHAR:
        ((HiveCharWritable) writable).set(text(), codec.type().maxLength());
        break;
      case BINARY:
        ((BytesWritable) writable).set(value.array(), value.offset(), value.length());
        break;
      case DATE:
        ((DateWritableV2) writable).set((int) value.getLong());
        break;
      case TIMESTAMP:
        ((TimestampWritableV2) writable)
            .set(Timestamp.ofEpochSecond(value.getLong(), value.nanos()));
        break;
      case TIMESTAMP_TZ:
        ZoneId zone = ((TimestampLocalTZTypeInfo) type).getTimeZone();
        ((TimestampLocalTZWritable) writable)
            .set(new TimestampTZ(value.getLong(), value.nanos(), zone));
        break;
      default:
        throw new AssertionError(kind);
    }
  }

  private String text() {
    return new String(value.array(), value.offset(), value.length(), StandardCharsets.UTF_8);
  }
}
