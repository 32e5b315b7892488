package io.hivebase.function;

import io.hivebase.HivebaseException;
import io.hivebase.text.Tokenizer;
import io.hivebase.text.WordList;
import io.hivebase.text.WordTable;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The words of a function's first argument, row by row. */
final class RowWords {
  private final String function;
  private final Tokenizer tokenizer;
  private final TextReader reader;
  private final @Nullable ListObjectInspector array;

  RowWords(Arguments arguments, Tokenizer tokenizer) throws UDFArgumentException {
    this.tokenizer = tokenizer;
    function = arguments.function();
    reader = readerOf(arguments);
    array = arrayOf(arguments);
  }

  static TextReader readerOf(Arguments arguments) throws UDFArgumentException {
    ListObjectInspector array = arrayOf(arguments);
    TextReader reader =
        TextReader.ofScalar(
            array == null ? arguments.get(0) : array.getListElementObjectInspector());
    if (reader == null) {
      throw arguments.wrongType(0, "string, varchar, char, array<string>");
    }
    return reader;
  }

  private static @Nullable ListObjectInspector arrayOf(Arguments arguments) {
    ObjectInspector text = arguments.get(0);
    return text instanceof ListObjectInspector ? (ListObjectInspector) text : null;
  }

  /** The words of one row alone, valid until the next call. */
  WordList of(Object value) throws HiveException {
    tokenizer.clear();
    gather(value);
    return tokenizer.words();
  }

  /** Moves the gathered words into a table. */
  void countInto(WordTable table) {
    table.addAll(tokenizer.words());
    tokenizer.clear();
  }

  /** Gathers a row's words, and says whether it is time to count. NULL has none. */
  boolean gather(@Nullable Object value) throws HiveException {
    try {
      if (array == null) {
        addText(value);
      } else if (value != null) {
        int length = array.getListLength(value);
        for (int i = 0; i < length; i++) {
          addText(array.getListElement(value, i));
        }
      }
    } catch (HivebaseException e) {
      throw new HiveException(function + ": " + e.getMessage());
    }
    tokenizer.endRow();
    return tokenizer.words().isWorthCounting();
  }

  private void addText(@Nullable Object value) {
    Text text = value == null ? null : reader.read(value);
    if (text != null) {
      tokenizer.add(text.getBytes(), 0, text.getLength());
    }
  }
}
