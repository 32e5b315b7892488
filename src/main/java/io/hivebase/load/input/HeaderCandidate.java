package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.mapping.Printable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One of a file's first records, held against the table's names. */
final class HeaderCandidate {
  final Dialect dialect;
  final long line;
  final long linesThrough;
  final long bytesThrough;
  final List<String> fields;

  /** The number of fields, with the blank ones at the end. */
  final int count;

  /** For each field its slot, or {@link Names#NONE}. */
  final int[] slots;

  private final Names names;
  private final List<Integer> unknown = new ArrayList<>();
  private final BitSet named = new BitSet();

  HeaderCandidate(Dialect dialect, RecordReader record, List<String> fields, Names names) {
    this.dialect = dialect;
    this.line = record.line();
    this.linesThrough = record.lineCount();
    this.bytesThrough = record.position();
    this.fields = fields;
    this.count = record.fields().count();
    this.names = names;
    this.slots = new int[fields.size()];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = names.find(fields.get(i));
      if (slots[i] != Names.NONE && !named.get(slots[i])) {
        named.set(slots[i]);
      } else if (!Names.fold(fields.get(i)).isEmpty()) {
        unknown.add(i);
      }
    }
  }

  /** The number of fields that are not blank. */
  int width() {
    return named.cardinality() + unknown.size();
  }

  boolean isComplete() {
    return unknown.isEmpty() && named.cardinality() >= 2;
  }

  /**
   * Takes the one unknown name as the row key's, which a list of HBase columns leaves unnamed.
   * Unless a header is certain, the other names must make it very likely.
   */
  void adoptKeyName(boolean certain) {
    if (unknown.size() == 1 && !namesKey() && (certain || likeness() >= 2)) {
      int field = unknown.get(0);
      if (names.nearly(fields.get(field)) == Names.NONE) {
        for (int slot = 0; slot < names.slots().size(); slot++) {
          if (names.slots().get(slot).isKey()) {
            slots[field] = slot;
            named.set(slot);
          }
        }
        unknown.clear();
      }
    }
  }

  /**
   * How many fields speak for a header. Values such as "a" meet short names by chance, and an
   * unknown field with a digit is more likely a value than a name.
   */
  int likeness() {
    boolean key = namesKey();
    boolean sure = key && named.cardinality() >= 2;
    int count = 0;
    for (int i = 0; i < slots.length; i++) {
      String field = Names.fold(fields.get(i));
      if (slots[i] != Names.NONE || names.nearly(field) != Names.NONE) {
        count += sure || field.length() >= (key ? 2 : 3) ? 1 : 0;
      } else if (!sure && Names.hasDigit(field)) {
        return 0;
      }
    }
    return count;
  }

  boolean hasExactName() {
    return !named.isEmpty();
  }

  private boolean namesKey() {
    return named.stream().anyMatch(slot -> names.slots().get(slot).isKey());
  }

  /** Why this cannot serve as a header; empty if it can. */
  List<String> faults() {
    List<String> faults = new ArrayList<>();
    for (int field : unknown.subList(0, Math.min(unknown.size(), 10))) {
      String shown = Printable.quote(fields.get(field).getBytes(UTF_8));
      int near = names.nearly(fields.get(field));
      if (slots[field] != Names.NONE) {
        faults.add(shown + " comes twice");
      } else if (near != Names.NONE) {
        faults.add(shown + " is no column (" + names.slots().get(near).name + "?)");
      } else {
        faults.add(shown + " is no column");
      }
    }
    for (int slot = 0; unknown.isEmpty() && slot < names.slots().size(); slot++) {
      if (names.slots().get(slot).isKey() && !named.get(slot)) {
        faults.add("the key " + names.slots().get(slot).name + " is missing");
      }
    }
    if (faults.isEmpty() && named.stream().allMatch(slot -> names.slots().get(slot).isKey())) {
      faults.add("it names nothing but the key");
    }
    return faults;
  }
}
