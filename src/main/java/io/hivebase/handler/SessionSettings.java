package io.hivebase.handler;

import io.hivebase.mapping.TableMapping;
import io.hivebase.settings.Setting;
import io.hivebase.settings.Settings;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Combines a table's properties with the settings of the Hive session on this thread. */
public final class SessionSettings {
  private SessionSettings() {}

  public static Map<String, String> resolve(Configuration conf, Map<String, String> properties) {
    SessionState session = SessionState.get();
    if (session == null) {
      return Settings.resolve(
          setting -> conf.get(setting.getKey()), properties, Collections.emptyMap());
    }
    Map<String, String> overrides = new HashMap<>(session.getOverriddenConfigurations());
    return Settings.resolve(setting -> getSiteValue(conf, setting), properties, overrides);
  }

  /** RESET removes a name from the session's overrides, but leaves its value in {@code conf}. */
  private static @Nullable String getSiteValue(Configuration conf, Setting setting) {
    String[] sources = conf.getPropertySources(setting.getKey());
    // Hadoop spells "programmatically" in two ways.
    boolean fromSet = sources != null && sources[sources.length - 1].startsWith("program");
    return fromSet ? setting.getDefault() : conf.get(setting.getKey());
  }

  public static TableMapping resolve(Configuration conf, TableMapping mapping) {
    Map<String, String> resolved = resolve(conf, mapping.properties());
    return resolved.equals(mapping.properties()) ? mapping : TableMapping.of(resolved);
  }

  /** A copy of {@code conf} for connecting to the table with these resolved properties. */
  public static Configuration withConnectTimeout(Configuration conf, Map<String, String> resolved) {
    Configuration copy = new Configuration(conf);
    copy.set(Setting.CONNECT_TIMEOUT.getKey(), Setting.CONNECT_TIMEOUT.getValue(resolved));
    return copy;
  }
}
