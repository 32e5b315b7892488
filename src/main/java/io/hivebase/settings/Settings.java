package io.hivebase.settings;

import io.hivebase.HivebaseException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Validates settings against the registry, and combines those of a table and a session. */
public final class Settings {
  private static final String PREFIX = "hivebase.";

  private Settings() {}

  /** Rejects unknown names and invalid values among a table's {@code hivebase.} properties. */
  public static void validateProperties(
      Map<String, String> properties, Collection<String> families) {
    Map<String, Setting> known = new HashMap<>();
    for (Setting setting : Setting.values()) {
      known.put(setting.getKey(), setting);
      if (setting.getScope() == Scope.FAMILY) {
        families.forEach(family -> known.put(setting.getKey() + "." + family, setting));
      }
    }
    properties.forEach((name, value) -> {
      Setting setting = known.get(name);
      if (setting != null && setting.getScope() == Scope.SESSION) {
        throw new HivebaseException(name + " is no table property. Give it with SET.");
      } else if (setting != null) {
        setting.validate(name, value);
      } else if (name.startsWith(PREFIX)) {
        throw new HivebaseException(
            "There is no table property "
                + name
                + ". The properties are "
                + listKeys(scope -> scope != Scope.SESSION)
                + ".");
      }
    });
  }

  /** Rejects unknown names and invalid values among the {@code hivebase.} values of SET or -D. */
  public static void validateSession(Map<String, String> session) {
    session.forEach((name, value) -> {
      if (!name.startsWith(PREFIX)) {
        return;
      }
      Setting setting = findSetting(name);
      if (setting == null) {
        throw new HivebaseException(
            "There is no setting "
                + name
                + ". Remove it; in a session, run RESET "
                + name
                + ". The settings are "
                + listKeys(scope -> scope != Scope.PROPERTY)
                + ".");
      }
      if (setting.getScope() == Scope.PROPERTY) {
        throw new HivebaseException(
            name
                + " describes stored bytes, so it is only a table property. Put it in"
                + " TBLPROPERTIES; in a session, run RESET "
                + name
                + ".");
      }
      setting.validate(name, value);
    });
  }

  public static @Nullable Setting findSetting(String name) {
    return Arrays.stream(Setting.values())
        .filter(setting -> setting.getKey().equals(name))
        .findFirst()
        .orElse(null);
  }

  /**
   * A table's properties, with the value in effect for each setting of a table.
   *
   * @param site the values of the site files, which have the lowest precedence
   * @param session the values of SET, which have the highest, also over a property of one family
   */
  public static Map<String, String> resolve(
      Function<Setting, @Nullable String> site,
      Map<String, String> properties,
      Map<String, String> session) {
    validateSession(session);
    Map<String, String> resolved = new HashMap<>(properties);
    for (Setting setting : Setting.values()) {
      String key = setting.getKey();
      if (setting.getScope() != Scope.TABLE && setting.getScope() != Scope.FAMILY) {
        continue;
      }
      if (session.containsKey(key)) {
        resolved.put(key, session.get(key));
        if (setting.getScope() == Scope.FAMILY) {
          resolved.keySet().removeIf(name -> name.startsWith(key + "."));
        }
      } else {
        resolved.computeIfAbsent(key, absent -> site.apply(setting));
      }
    }
    return resolved;
  }

  private static String listKeys(Predicate<Scope> included) {
    return Arrays.stream(Setting.values())
        .filter(setting -> included.test(setting.getScope()))
        .map(Setting::getKey)
        .sorted()
        .collect(Collectors.joining(", "));
  }
}
