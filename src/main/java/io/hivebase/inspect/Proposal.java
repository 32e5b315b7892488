package io.hivebase.inspect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.TableMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.util.Bytes;

/** Proposes a Hive table for the sample of an HBase table. */
public final class Proposal {
  private static final int MAX_COLUMNS = 200;

  /** With more rare qualifiers than this, they are taken for data and not for column names. */
  private static final int MAX_RARE_COLUMNS = 20;

  private static final Pattern NUMBER_OR_DATE = Pattern.compile("[0-9][0-9:. T_-]*");

  private final Sample sample;
  private final List<Field> fields = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final List<String> notes = new ArrayList<>();

  private Proposal(Sample sample) {
    this.sample = sample;
  }

  /** A Hive name for an HBase table: {@code ns:t} gives {@code ns_t}. */
  public static String hiveName(TableName table) {
    String name = table.getNameAsString().replaceAll("[^A-Za-z0-9]", "_");
    return name.toLowerCase(Locale.ROOT);
  }

  /** The CREATE EXTERNAL TABLE statement, with a comment wherever the sample leaves doubt. */
  public static String statement(Sample sample, String hiveName) {
    Proposal proposal = new Proposal(sample);
    proposal.notes.add("Proposed from " + sample + ".");
    proposal.addColumn("rowkey", ":key", Guess.ofNames(sample.keys));
    sample.families().forEach(proposal::addFamily);
    if (proposal.fields.size() == 1) {
      throw new HivebaseException(
          "No family of "
              + sample.table.getTableName()
              + " can be named in a mapping: each has a"
              + " comma, a # or a space at its edge.");
    }
    Map<String, String> properties =
        Collections.singletonMap(
            TableMapping.TABLE_NAME, sample.table.getTableName().getNameAsString());
    return proposal.notes.stream()
            .map(note -> Hql.comment(note) + "\n")
            .collect(Collectors.joining())
        + Definition.create(hiveName, proposal.fields, Definition.OUR_HANDLER, properties);
  }

  private void addFamily(String family) {
    if (family.matches(".*[,#].*| .*|.* ")) {
      notes.add("The family \"" + family + "\" is left out: no mapping can spell its name.");
      return;
    }
    NavigableMap<byte[], List<Sampled>> columns = sample.columns(family);
    NavigableMap<byte[], List<Sampled>> data = qualifiersThatAreData(columns);
    for (Map.Entry<byte[], List<Sampled>> column : columns.entrySet()) {
      if (!data.containsKey(column.getKey())) {
        String place = family + ":" + Hql.qualifier(column.getKey());
        addColumn(nameFor(family, column.getKey()), place, Guess.ofValues(column.getValue()));
      }
    }
    if (columns.isEmpty() || !data.isEmpty()) {
      addMap(family, data.isEmpty() ? new byte[0] : sharedPrefix(data.firstKey(), data.lastKey()));
    }
  }

  private NavigableMap<byte[], List<Sampled>> qualifiersThatAreData(
      NavigableMap<byte[], List<Sampled>> columns) {
    int rows = rowsIn(columns);
    NavigableMap<byte[], List<Sampled>> rare = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    NavigableMap<byte[], List<Sampled>> unnamed = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    columns.forEach((qualifier, cells) -> {
      Sampled name = new Sampled(qualifier, qualifier);
      if (!name.isText() || name.matches(NUMBER_OR_DATE)) {
        unnamed.put(qualifier, cells);
      }
      if (4 * cells.size() < rows) {
        rare.put(qualifier, cells);
      }
    });
    NavigableMap<byte[], List<Sampled>> data = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    if (rare.size() > MAX_RARE_COLUMNS) {
      data.putAll(rare);
    }
    if (unnamed.size() > 2) {
      data.putAll(unnamed);
    }
    // A mapping has no way to name the empty qualifier.
    data.putAll(columns.headMap(new byte[0], true));
    return columns.size() - data.size() > MAX_COLUMNS ? columns : data;
  }

  private static int rowsIn(NavigableMap<byte[], List<Sampled>> columns) {
    Set<byte[]> rows = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    columns.values().forEach(cells -> cells.forEach(cell -> rows.add(cell.row)));
    return rows.size();
  }

  /** A shared start such as {@code tag_}: letters up to a separator. */
  private static byte[] sharedPrefix(byte[] first, byte[] last) {
    Matcher prefix = Pattern.compile("[A-Za-z]+[_-]").matcher(new String(first, ISO_8859_1));
    byte[] bytes = prefix.lookingAt() ? Arrays.copyOf(first, prefix.end()) : new byte[0];
    return Bytes.startsWith(last, bytes) ? bytes : new byte[0];
  }

  private void addMap(String family, byte[] prefix) {
    List<Sampled> qualifiers = new ArrayList<>();
    List<Sampled> cells = new ArrayList<>();
    sample
        .columns(family)
        .forEach((qualifier, own) -> {
          if (Bytes.startsWith(qualifier, prefix)) {
            qualifiers.add(new Sampled(own.get(0).row, qualifier));
            cells.addAll(own);
          }
        });
    Guess keys = Guess.ofNames(qualifiers);
    Guess values = Guess.ofValues(cells);
    String start = new String(prefix, UTF_8);
    Field map =
        new Field(
            unique(prefix.length == 0 ? family : start),
            "MAP<" + keys.type + "," + values.type + ">",
            family + ":" + start + (prefix.length == 0 ? "" : ".*"));
    if (keys.binary || values.binary) {
      map.storage = (keys.binary ? "#b" : "#s") + (values.binary ? ":b" : ":s");
    }
    if (!qualifiers.isEmpty()) {
      map.doubts.add(
          "a map, since its "
              + qualifiers.size()
              + " qualifiers do not all look like column names");
    }
    add(map, keys, values);
  }

  private void addColumn(String name, String place, Guess guess) {
    add(new Field(unique(name), guess.type, place + (guess.binary ? "#b" : "")), guess);
  }

  private void add(Field field, Guess... guesses) {
    Stream.of(guesses)
        .map(guess -> guess.doubt)
        .filter(doubt -> !doubt.isEmpty())
        .forEach(field.doubts::add);
    fields.add(field);
  }

  /** The qualifier, with its family in front if another family has it too. */
  private String nameFor(String family, byte[] qualifier) {
    String name = Hql.plainName(new String(qualifier, UTF_8));
    boolean shared =
        sample.families().stream()
            .anyMatch(
                other -> !other.equals(family) && sample.columns(other).containsKey(qualifier));
    return shared || name.isEmpty() ? family + "_" + name : name;
  }

  private String unique(String wanted) {
    String plain = Hql.plainName(wanted);
    String base = plain.isEmpty() ? "cells" : plain;
    String name = base;
    for (int number = 2; !names.add(name); number++) {
      name = base + "_" + number;
    }
    return name;
  }
}
