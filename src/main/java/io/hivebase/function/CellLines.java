package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.CellText;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;

/** {@code cell_lines(key, family, cells [, qualifiers])}: a row's cells in the loader's format. */
@Description(
    name = "cell_lines",
    value =
        "_FUNC_(key, family, cells [, qualifiers]) - for each entry of the map, a line of key,"
            + " family, qualifier and value",
    extended =
        "Tabs part the fields, which are escaped as by escape_bytes. qualifiers is a constant list"
            + " with commas; empty means all.\n"
            + "Example: SELECT _FUNC_(k, 'info', cells, 'name,gender') FROM music")
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class CellLines extends GenericUDTF implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient ObjectInspector keys;
  private transient ObjectInspector families;
  private transient MapObjectInspector cells;
  private transient ObjectInspector qualifiers;
  private transient ObjectInspector values;
  private transient byte[][] chosen;
  private transient ByteSink line;
  private transient Text text;
  private transient Object[] output;

  @Override
  @SuppressWarnings("deprecation") // Hive 4 calls this form, and the other delegates to it.
  public StructObjectInspector initialize(ObjectInspector[] inspectors)
      throws UDFArgumentException {
    Arguments arguments = new Arguments("cell_lines", inspectors);
    arguments.requireCount(3, 4, "(key, family, cells [, qualifiers])");
    keys = arguments.bytes(0);
    families = arguments.bytes(1);
    ObjectInspector map = arguments.get(2);
    if (!(map instanceof MapObjectInspector)
        || !Arguments.isBytes(((MapObjectInspector) map).getMapKeyObjectInspector())
        || !Arguments.isBytes(((MapObjectInspector) map).getMapValueObjectInspector())) {
      throw arguments.wrongType(2, "a map whose keys and values are binary or string");
    }
    cells = (MapObjectInspector) map;
    String names = arguments.count() < 4 ? "" : arguments.constantText(3, "qualifiers", "a,b");
    qualifiers = cells.getMapKeyObjectInspector();
    values = cells.getMapValueObjectInspector();
    chosen = parse(arguments, names);
    line = new ByteSink();
    text = new Text();
    output = new Object[] {text};
    return oneString("line");
  }

  static StructObjectInspector oneString(String column) {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Collections.singletonList(column),
        Collections.singletonList(PrimitiveObjectInspectorFactory.writableStringObjectInspector));
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    Map<?, ?> row = cells.getMap(arguments[2]);
    if (row == null) {
      return;
    } else if (arguments[0] == null || arguments[1] == null) {
      throw new HiveException("cell_lines: a key or family is NULL. Leave such rows out.");
    }
    line.clear();
    append(bytes(arguments[0], keys));
    line.write('\t');
    append(bytes(arguments[1], families));
    line.write('\t');
    int start = line.length();
    for (Map.Entry<?, ?> cell : row.entrySet()) {
      if (cell.getKey() == null || cell.getValue() == null) {
        continue;
      }
      BinaryComparable qualifier = bytes(cell.getKey(), qualifiers);
      if (isChosen(qualifier)) {
        line.setLength(start);
        append(qualifier);
        line.write('\t');
        append(bytes(cell.getValue(), values));
        text.set(line.array(), 0, line.length());
        forward(output);
      }
    }
  }

  @Override
  public void close() {}

  private static byte[][] parse(Arguments arguments, String list) throws UDFArgumentException {
    String[] names = list.isEmpty() ? new String[0] : list.split(" *, *", -1);
    byte[][] parsed = new byte[names.length][];
    for (int i = 0; i < names.length; i++) {
      byte[] name = CellText.unescape(names[i]);
      if (name == null) {
        throw arguments.error("the qualifier " + names[i] + " " + CellText.STRAY_BACKSLASH + ".");
      }
      parsed[i] = name;
    }
    return parsed;
  }

  private boolean isChosen(BinaryComparable qualifier) {
    for (byte[] name : chosen) {
      if (name.length == qualifier.getLength() && qualifier.compareTo(name, 0, name.length) == 0) {
        return true;
      }
    }
    return chosen.length == 0;
  }

  /** Hive's call for any object is slow for one that is a Writable already. */
  private static BinaryComparable bytes(Object value, ObjectInspector inspector) {
    return (BinaryComparable)
        (value instanceof BinaryComparable
            ? value
            : ((PrimitiveObjectInspector) inspector).getPrimitiveWritableObject(value));
  }

  private void append(BinaryComparable bytes) {
    CellText.escape(bytes.getBytes(), 0, bytes.getLength(), line);
  }
}
