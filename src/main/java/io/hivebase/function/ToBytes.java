package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code to_bytes(value)}: the bytes that a Java client of HBase would write. */
@Description(
    name = "to_bytes",
    value = "_FUNC_(value) - the value as HBase's Bytes.toBytes writes it; NULL for NULL",
    extended =
        "Example: hex(_FUNC_(7)) is 00000007, and hex(_FUNC_(7L)) is 0000000000000007.\nTypes: "
            + BytesDecoder.TYPES)
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
public final class ToBytes extends EncodingFunction {
  private static final long serialVersionUID = 1L;

  public ToBytes() {
    super("to_bytes", 1, "(value)");
  }
}
