package io.hivebase.inspect;

import io.hivebase.HivebaseException;
import io.hivebase.mapping.Column;
import io.hivebase.mapping.TableMapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's mapping while it is corrected, and the findings that correct it. */
final class Draft {
  final Sample sample;
  final TableMapping original;
  final List<Field> fields = new ArrayList<>();
  final List<Finding> findings = new ArrayList<>();

  Draft(TableMapping original, Sample sample) {
    this.original = original;
    this.sample = sample;
    original.columns().forEach(column -> fields.add(Field.of(column)));
  }

  boolean usesOurHandler() {
    return handler().startsWith("io.hivebase.");
  }

  String handler() {
    return original.properties().getOrDefault("storage_handler", Definition.OUR_HANDLER);
  }

  Field fieldOf(Column column) {
    return fields.get(column.index());
  }

  /** The columns as they are now. */
  List<Column> columns() {
    return mappingOf(fields).columns();
  }

  /** The column that a field would be with another entry, or null if it cannot have that entry. */
  @Nullable Column trial(Field field, String entry) {
    List<Field> pair = new ArrayList<>();
    pair.add(new Field(field.name, field.type, entry));
    pair.add(new Field(field.name + "_", "STRING", entry.startsWith(":key") ? "f:q" : ":key"));
    try {
      return mappingOf(pair).columns().get(0);
    } catch (HivebaseException e) {
      return null;
    }
  }

  private TableMapping mappingOf(List<Field> chosen) {
    Map<String, String> properties = new HashMap<>(original.properties());
    properties.put(TableMapping.COLUMNS_MAPPING, Definition.mapping(chosen));
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (Field field : chosen) {
      names.add(field.name);
      types.add(field.type.replace("`", "").toLowerCase(Locale.ROOT));
    }
    return TableMapping.of(names, types, properties);
  }
}
