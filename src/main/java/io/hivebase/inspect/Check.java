package io.hivebase.inspect;

import io.hivebase.mapping.Base64Keys;
import io.hivebase.mapping.Codec;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.ColumnType;
import io.hivebase.mapping.DropRule;
import io.hivebase.mapping.TableMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;

/** Holds a Hive table's mapping against the cells of its HBase table. */
public final class Check {
  /** The properties that say how cells are read, and so belong to a corrected table too. */
  private static final Pattern CARRIED =
      Pattern.compile(
          "hbase\\..*|hivebase\\..*|serialization\\.(?!ddl|lib).*|.*\\.delim|.*\\.serialization\\..*|.*avro\\..*|timestamp\\.formats");

  private final List<String> paragraphs = new ArrayList<>();
  private final int findings;

  private Check(String subject, List<?> found, List<String> ending) {
    findings = found.size();
    paragraphs.add(
        subject
            + ": "
            + (findings == 0 ? "no" : findings)
            + (findings == 1 ? " finding." : " findings."));
    for (int i = 0; i < findings; i++) {
      paragraphs.add((i + 1) + ". " + found.get(i));
    }
    paragraphs.addAll(ending);
  }

  /** Checks a mapping on about {@code rows} rows. */
  public static Check of(TableMapping mapping, Connection hbase, int rows) throws IOException {
    Optional<Sample> sample = Sampler.sample(hbase, TableName.valueOf(mapping.tableName()), rows);
    return sample.isPresent() ? of(mapping, sample.get()) : ofMissingTable(mapping, hbase);
  }

  static Check of(TableMapping mapping, Sample sample) {
    Draft draft = new Draft(mapping, sample);
    Swaps.findByName(draft);
    Swaps.findByCells(draft);
    Absences.find(draft);
    draft.columns().forEach(column -> checkCells(draft, column));
    List<String> ending = new ArrayList<>();
    if (!Definition.mapping(draft.fields).equals(mapping.stockMapping()) || !sameColumns(draft)) {
      ending.add(remedy(draft));
    }
    ending.add(drop(draft));
    List<Object> found = new ArrayList<>(draft.findings);
    found.addAll(mapping.mistakes());
    return new Check("Checked " + hiveName(mapping) + " against " + sample, found, ending);
  }

  public boolean foundSomething() {
    return findings > 0;
  }

  public String report() {
    return String.join("\n\n", paragraphs);
  }

  private static Check ofMissingTable(TableMapping mapping, Connection hbase) throws IOException {
    String wanted = TableName.valueOf(mapping.tableName()).getQualifierAsString();
    Optional<TableName> meant;
    try (Admin admin = hbase.getAdmin()) {
      meant =
          Stream.of(admin.listTableNames())
              .filter(name -> Names.slips(name.getQualifierAsString(), wanted) >= 0)
              .min(
                  Comparator.comparingInt(
                      name -> Names.slips(name.getQualifierAsString(), wanted)));
    }
    String correction =
        "create it, with the families "
            + String.join(", ", mapping.families())
            + meant.map(name -> "; or, if " + name + " is meant, map that").orElse("");
    Finding missing =
        new Finding(
            "Missing table: HBase has no " + mapping.tableName() + ".", null, () -> correction);
    return new Check(
        "Checked " + hiveName(mapping),
        Collections.singletonList(missing),
        Collections.singletonList(
            "DROP TABLE " + hiveName(mapping) + " has no HBase table to delete."));
  }

  private static void checkCells(Draft draft, Column column) {
    if (column.custom() || column.role() == Column.Role.TIMESTAMP) {
      return;
    }
    Field field = draft.fieldOf(column);
    List<Sampled> cells = draft.sample.values(column);
    Misfit values = Misfit.of(cells, column.codec(), column.role() == Column.Role.KEY);
    Misfit keys =
        column.role() == Column.Role.MAP
            ? Misfit.of(draft.sample.mapKeys(column), column.mapKeyCodec(), true)
            : null;
    if (keys != null) {
      report(draft, column, keys, "the qualifiers of ");
    }
    if (values == null && keys == null) {
      checkStockDecimals(draft, column, cells);
      return;
    }
    if (values != null) {
      report(draft, column, values, "");
    }
    field.type = type(values, column.codec());
    String storage = storage(values, column.codec());
    if (column.role() == Column.Role.MAP) {
      field.type = "MAP<" + type(keys, column.mapKeyCodec()) + "," + field.type + ">";
      storage = storage(keys, column.mapKeyCodec()) + ":" + storage;
    }
    field.storage = "#" + storage;
  }

  private static void checkStockDecimals(Draft draft, Column column, List<Sampled> cells) {
    if (!draft.usesOurHandler() && column.codec().type().kind() == ColumnType.Kind.DECIMAL) {
      cells.stream()
          .filter(cell -> !cell.isText())
          .findFirst()
          .map(cell ->
              new Finding(
                  "Binary decimals in " + column + ", which Hive's own handler reads as NULL.",
                  cell.toString(),
                  () -> "keep the mapping, STORED BY '" + Definition.OUR_HANDLER + "'"))
          .ifPresent(draft.findings::add);
    }
  }

  private static void report(Draft draft, Column column, Misfit misfit, String part) {
    draft.findings.add(
        new Finding(
            misfit.problem + " in " + part + column + ", mapped " + column.entry() + ".",
            misfit.example.toString(),
            Collections.singletonList(draft.fieldOf(column))));
  }

  private static String type(@Nullable Misfit misfit, Codec codec) {
    return misfit == null ? Field.spell(codec.type()) : misfit.type;
  }

  private static String storage(@Nullable Misfit misfit, Codec codec) {
    return (misfit == null ? codec.binary() : misfit.binary) ? "b" : "s";
  }

  private static boolean sameColumns(Draft draft) {
    List<Column> before = draft.original.columns();
    return before.size() == draft.fields.size()
        && before.stream()
            .allMatch(
                column -> Field.spell(column.type()).equalsIgnoreCase(draft.fieldOf(column).type));
  }

  /** Hive lets such a table change its properties, but not its columns. */
  private static String remedy(Draft draft) {
    String name = hiveName(draft.original);
    if (sameColumns(draft)) {
      String mapping =
          Definition.property(TableMapping.COLUMNS_MAPPING, Definition.mapping(draft.fields));
      return "To correct the mapping:\nALTER TABLE "
          + Hql.table(name)
          + " SET TBLPROPERTIES ("
          + mapping
          + ");";
    }
    Map<String, String> properties = new TreeMap<>(draft.original.properties());
    properties.keySet().removeIf(key -> !CARRIED.matcher(key).matches());
    properties
        .keySet()
        .removeAll(
            Arrays.asList(TableMapping.COLUMNS_MAPPING, DropRule.OWNER, Base64Keys.UNPADDED));
    properties.remove("serialization.format", "1");
    properties.put(TableMapping.TABLE_NAME, draft.original.tableName());
    return "Hive cannot change these columns. For a corrected table over the same cells:\n"
        + Definition.create(name + "_corrected", draft.fields, draft.handler(), properties);
  }

  private static String drop(Draft draft) {
    Map<String, String> properties = draft.original.properties();
    boolean deletes =
        draft.usesOurHandler()
            ? DropRule.deletes(properties, draft.sample.table.getValue(DropRule.OWNER))
            : !DropRule.isExternal(properties);
    String statement = "DROP TABLE " + hiveName(draft.original);
    String table = "the HBase table " + draft.original.tableName();
    if (deletes) {
      return statement + " would delete " + table + " with all its rows, mapped or not.";
    }
    boolean purgeIgnored = !draft.usesOurHandler() && DropRule.hasPurge(properties);
    return statement
        + " would leave "
        + table
        + " as it is"
        + (purgeIgnored
            ? " in Hive 3.1, but a Hive that heeds external.table.purge deletes it."
            : ".");
  }

  private static String hiveName(TableMapping mapping) {
    return mapping.properties().getOrDefault("name", "");
  }
}
