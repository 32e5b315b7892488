package io.hivebase.function;

import io.hivebase.text.TextBuffer;
import io.hivebase.text.WordTable;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Shows a table to Hive as a map. A real one would take four times the table's memory. */
final class CountsMap extends AbstractMap<Text, LongWritable> {
  private final WordTable table;
  private final TextBuffer buffer = new TextBuffer();

  CountsMap(WordTable table) {
    this.table = table;
  }

  static Text word(WordTable table, int entry, TextBuffer buffer) {
    buffer.clear();
    table.appendWord(entry, buffer);
    Text word = new Text();
    word.set(buffer.bytes(), 0, buffer.length());
    return word;
  }

  @Override
  public @Nullable LongWritable get(@Nullable Object key) {
    if (!(key instanceof Text)) {
      return null;
    }
    Text word = (Text) key;
    buffer.clear();
    buffer.append(word.getBytes(), 0, word.getLength());
    int entry = table.indexOf(buffer, 0, buffer.length());
    return entry < 0 ? null : new LongWritable(table.count(entry));
  }

  @Override
  public Set<Entry<Text, LongWritable>> entrySet() {
    List<Entry<Text, LongWritable>> entries =
        new AbstractList<Entry<Text, LongWritable>>() {
          @Override
          public Entry<Text, LongWritable> get(int entry) {
            return new SimpleImmutableEntry<>(
                word(table, entry, buffer), new LongWritable(table.count(entry)));
          }

          @Override
          public int size() {
            return table.size();
          }
        };
    return new AbstractSet<Entry<Text, LongWritable>>() {
      @Override
      public Iterator<Entry<Text, LongWritable>> iterator() {
        return entries.iterator();
      }

      @Override
      public int size() {
        return table.size();
      }
    };
  }
}
