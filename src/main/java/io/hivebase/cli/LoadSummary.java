package io.hivebase.cli;

import io.hivebase.load.Engine;
import io.hivebase.load.LoadResult;
import io.hivebase.load.Loader;
import io.hivebase.load.WriteMode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What a load or commit did: in words or as JSON, and as properties for Oozie. */
final class LoadSummary {
  private final LoadResult result;
  private final Map<String, Object> facts = new LinkedHashMap<>();

  /** The status is "loaded", "prepared" or "checked". */
  LoadSummary(String status, LoadResult result) {
    this.result = result;
    facts.put("status", status);
    facts.put("table", result.table());
    facts.put("read", result.read());
    facts.put("loaded", result.loaded());
    facts.put("rejected", result.rejected());
    facts.put("duplicates", result.duplicates());
    facts.put("cells", result.cells());
    facts.put("timestamp", result.timestamp());
    if (result.engine() != Engine.AUTO) {
      facts.put("engine", result.engine().name().toLowerCase(Locale.ROOT));
    }
    if (result.write() != WriteMode.AUTO) {
      facts.put("write", result.write().name().toLowerCase(Locale.ROOT));
    }
    with("snapshot", result.snapshot());
  }

  LoadSummary with(String name, @Nullable String value) {
    if (value != null) {
      facts.put(name, value);
    }
    return this;
  }

  void print(CommandLine command, boolean json) throws IOException {
    result.notes().forEach(command.getErr()::println);
    command.getOut().println(json ? json() : words());
    String oozie = System.getProperty("oozie.action.output.properties");
    if (oozie != null) {
      Properties properties = new Properties();
      facts.forEach((name, value) -> properties.setProperty(name, value.toString()));
      try (OutputStream out = Files.newOutputStream(Paths.get(oozie))) {
        properties.store(out, null);
      }
    }
  }

  private String words() {
    Object status = facts.get("status");
    String opening =
        "checked".equals(status)
            ? "Dry run, nothing written. Checked for "
            : "prepared".equals(status) ? "Prepared for " : "Loaded ";
    StringJoiner text = new StringJoiner("\n");
    text.add(
        String.format(
            Locale.ROOT,
            "%s%s: %,d read = %,d loaded + %,d rejected + %,d duplicates (%,d cells).",
            opening,
            facts.get("table"),
            result.read(),
            result.loaded(),
            result.rejected(),
            result.duplicates(),
            result.cells()));
    if (result.rejected() > 0 && facts.containsKey("rejects")) {
      text.add("The rejects are in " + facts.get("rejects") + ".");
    }
    if (facts.containsKey("snapshot")) {
      text.add("The snapshot " + facts.get("snapshot") + " holds the table as it was.");
    }
    if (facts.containsKey("folder")) {
      text.add("To load it: " + Loader.commitCommand(String.valueOf(facts.get("folder"))));
    }
    return text.toString();
  }

  private String json() {
    StringJoiner json = new StringJoiner(",", "{", "}");
    facts.forEach((name, value) ->
        json.add(quote(name) + ":" + (value instanceof Long ? value : quote(value.toString()))));
    return json.toString();
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      quoted.append(
          c < ' ' ? String.format("\\u%04x", (int) c) : c == '"' || c == '\\' ? "\\" + c : c);
    }
    return quoted.append('"').toString();
  }
}
