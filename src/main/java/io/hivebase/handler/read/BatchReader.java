package io.hivebase.handler.read;

import io.hivebase.mapping.Column;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/** Hands a vectorised task its rows in batches. Hive plans one only for an installed jar. */
final class BatchReader implements RecordReader<NullWritable, VectorizedRowBatch> {
  private final RowReader rows;
  private final VectorizedRowBatchCtx context;
  private final int[] columns;
  private final List<? extends StructField> fields;
  private final VectorAssignRow general = new VectorAssignRow();
  private final ObjectWritable row = new ObjectWritable();

  BatchReader(VectorizedRowBatchCtx context, TableRead read, RowReader rows) throws IOException {
    this.rows = rows;
    this.context = context;
    columns = read.wanted().stream().mapToInt(Column::index).toArray();
    try {
      fields = read.schema().inspector().getAllStructFieldRefs();
      general.init(read.schema().inspector());
    } catch (HiveException | SerDeException e) {
      rows.close();
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public boolean next(NullWritable key, VectorizedRowBatch batch) throws IOException {
    batch.reset();
    while (batch.size < batch.getMaxSize() && rows.next(key, row)) {
      @Nullable Object[] values = (Object[]) row.get();
      for (int column : columns) {
        // Hive makes vectors only for the columns that this scan of the table needs.
        if (batch.cols[column] != null) {
          assign(batch, column, values[column]);
        }
      }
      batch.size++;
    }
    return batch.size > 0;
  }

  private void assign(VectorizedRowBatch batch, int column, @Nullable Object value) {
    ColumnVector vector = batch.cols[column];
    if (value instanceof Text) {
      Text text = (Text) value;
      ((BytesColumnVector) vector).setVal(batch.size, text.getBytes(), 0, text.getLength());
    } else if (value instanceof IntWritable) {
      ((LongColumnVector) vector).vector[batch.size] = ((IntWritable) value).get();
    } else if (value instanceof LongWritable) {
      ((LongColumnVector) vector).vector[batch.size] = ((LongWritable) value).get();
    } else if (value instanceof DoubleWritable) {
      ((DoubleColumnVector) vector).vector[batch.size] = ((DoubleWritable) value).get();
    } else {
      Object standard =
          ObjectInspectorUtils.copyToStandardObject(
              value,
              fields.get(column).getFieldObjectInspector(),
              ObjectInspectorCopyOption.WRITABLE);
      general.assignRowColumn(batch, batch.size, column, standard);
    }
  }

  @Override
  public NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public VectorizedRowBatch createValue() {
    return context.createVectorizedRowBatch();
  }

  @Override
  public long getPos() {
    return rows.getPos();
  }

  @Override
  public float getProgress() {
    return rows.getProgress();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
