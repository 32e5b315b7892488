package io.hivebase.jobs;

import io.hivebase.script.Script;
import io.hivebase.script.Statement;
import io.hivebase.testing.HiveOnHBase;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the scripts of hql/ in HiveRunner, which has our classes already and needs no jar. */
abstract class ShippedScripts extends HiveOnHBase {
  final RawTables raw = new RawTables(TestHBase.connection());

  /** Variables are {@code name=value}. Returns the rows of the last statement. */
  List<String> run(String name, String... variables) throws IOException {
    Script script = new Script(name, Files.readString(Project.path("hql/" + name + ".hql")));
    Map<String, String> values = new HashMap<>(script.defaults());
    for (String variable : variables) {
      String[] parts = variable.split("=", 2);
      values.put(parts[0], parts[1]);
    }
    List<String> rows = List.of();
    for (Statement statement : script.fill(values, path -> path)) {
      if (!statement.text().startsWith("ADD JAR")) {
        rows = shell.executeQuery(statement.text());
      }
    }
    return rows;
  }
}
