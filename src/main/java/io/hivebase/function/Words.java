package io.hivebase.function;

import io.hivebase.compat.Hive3PlanSerializer;
import io.hivebase.compat.Hive4PlanSerializer;
import io.hivebase.text.WordList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** {@code words(text [, options])}: the words of a text, in order. */
@Description(
    name = "words",
    value = "_FUNC_(text [, options]) - the words of the text as array<string>; NULL for NULL",
    extended = "Example: _FUNC_('Hi, hi  hi.') is [\"hi\",\"hi\",\"hi\"].\n" + WordCall.HELP)
@DefaultSerializer(Hive3PlanSerializer.class)
@com.esotericsoftware.kryo.kryo5.DefaultSerializer(Hive4PlanSerializer.class)
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
public final class Words extends GenericUDF implements Serializable {
  private static final long serialVersionUID = 1L;

  private @Nullable WordCall call;
  private transient RowWords rows;
  private transient List<Text> texts;

  @Override
  public ObjectInspector initialize(ObjectInspector[] inspectors) throws UDFArgumentException {
    if (call == null) {
      Arguments arguments = new Arguments("words", inspectors);
      arguments.requireCount(1, 2, "(text [, options])");
      call = new WordCall(arguments, 1);
    }
    rows = call.open(inspectors[0]);
    texts = new ArrayList<>();
    return ObjectInspectorFactory.getStandardListObjectInspector(
        PrimitiveObjectInspectorFactory.writableStringObjectInspector);
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object text = arguments[0].get();
    if (text == null) {
      return null;
    }
    WordList words = rows.of(text);
    List<Text> result = new ArrayList<>(words.size());
    for (int i = 0; i < words.size(); i++) {
      if (i == texts.size()) {
        texts.add(new Text());
      }
      Text word = texts.get(i);
      word.set(words.bytes(), words.start(i), words.end(i) - words.start(i));
      result.add(word);
    }
    return result;
  }

  @Override
  public void copyToNewInstance(Object copy) throws UDFArgumentException {
    super.copyToNewInstance(copy);
    ((Words) copy).call = call;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("words", children);
  }
}
