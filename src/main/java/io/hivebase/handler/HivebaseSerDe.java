package io.hivebase.handler;

import io.hivebase.HivebaseException;
import io.hivebase.compat.HiveMethods;
import io.hivebase.handler.read.LateJars;
import io.hivebase.handler.read.RowSchema;
import io.hivebase.handler.write.RowSerializer;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Tells Hive a table's columns. Rows come decoded from the input format. */
public final class HivebaseSerDe extends AbstractSerDe {
  private final @Nullable AbstractSerDe standIn =
      LateJars.standIn(HivebaseSerDe.class, AbstractSerDe.class);
  private @Nullable Configuration conf;
  private @Nullable Properties properties;
  private @Nullable ObjectInspector inspector;
  private @Nullable RowSerializer serializer;

  /** The form that Hive 4 calls. Our tables have no partitions. */
  @Override
  public void initialize(Configuration configuration, Properties table, Properties partition)
      throws SerDeException {
    initialize(configuration, table);
  }

  @Override
  @SuppressWarnings("deprecation") // Abstract in Hive 3.
  public void initialize(@Nullable Configuration configuration, Properties table)
      throws SerDeException {
    conf = configuration;
    properties = table;
    if (standIn != null) {
      HiveMethods.initialize(standIn, configuration, table);
      inspector = standIn.getObjectInspector();
      return;
    }
    try {
      inspector = new RowSchema(configuration, table).inspector();
    } catch (HivebaseException e) {
      // Hive swallows what is thrown here. Every use of the table meets the same error, and shows
      // it.
      inspector = declared(configuration, table);
    }
  }

  private static ObjectInspector declared(@Nullable Configuration conf, Properties table)
      throws SerDeException {
    LazySimpleSerDe text = new LazySimpleSerDe();
    HiveMethods.initialize(text, conf, table);
    return text.getObjectInspector();
  }

  @Override
  public boolean shouldStoreFieldsInMetastore(Map<String, String> parameters) {
    return true;
  }

  Properties properties() {
    return Objects.requireNonNull(properties);
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return Objects.requireNonNull(inspector);
  }

  @Override
  public Object deserialize(Writable row) {
    return ((ObjectWritable) row).get();
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return BytesWritable.class;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector rowInspector) throws SerDeException {
    if (standIn != null) {
      return standIn.serialize(row, rowInspector);
    }
    if (serializer == null) {
      serializer =
          new RowSerializer(new RowSchema(conf, properties()).mapping(), conf, properties());
    }
    return serializer.serialize(row, rowInspector);
  }

  @Override
  public @Nullable SerDeStats getSerDeStats() {
    return null;
  }
}
