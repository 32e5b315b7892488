package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code row_key(a, b, ...)}: a composite key as Java clients of HBase build it. */
@Description(
    name = "row_key",
    value = "_FUNC_(a, b, ...) - the values' to_bytes end to end; NULL if any of them is NULL",
    extended =
        "Example: hex(_FUNC_(1, 'ab')) is 000000016162.\n"
            + "Nothing marks where a string ends: put it last, or follow it with a separator.\n"
            + "Types: "
            + BytesDecoder.TYPES)
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
public final class RowKey extends EncodingFunction {
  private static final long serialVersionUID = 1L;

  public RowKey() {
    super("row_key", Integer.MAX_VALUE, "(a, b, ...)");
  }
}
