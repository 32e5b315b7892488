package io.hivebase.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.testing.Project;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void theReferenceTableIsTheRegistry() throws Exception {
    assertThat(Files.readAllLines(Project.path("docs/settings.md")))
        .filteredOn(line -> line.startsWith("| `hivebase."))
        .containsExactlyElementsOf(
            Stream.of(Setting.values()).map(Setting::formatReferenceRow).toList());
  }

  @Test
  void setOverridesAPropertyWhichOverridesTheSiteFiles() {
    var site = Map.of("hivebase.read", "files", "hivebase.write", "puts", "hivebase.family", "s");
    var properties =
        Map.of(
            "hivebase.write",
            "hfiles",
            "hivebase.snapshot",
            "true",
            "hivebase.ttl.f",
            "5",
            "other",
            "x");
    var session =
        Map.of("hivebase.snapshot", "false", "hivebase.ttl", "9", "hive.cbo.enable", "false");
    assertThat(Settings.resolve(setting -> site.get(setting.getKey()), properties, session))
        .isEqualTo(
            Map.of(
                "hivebase.read",
                "files",
                "hivebase.write",
                "hfiles",
                "hivebase.snapshot",
                "false",
                "hivebase.ttl",
                "9",
                "other",
                "x"));
  }

  @ParameterizedTest
  @CsvSource({
    "hivebase.on.duplicates, last, no setting hivebase.on.duplicates",
    "hivebase.on.duplicate, newest, 'one of fail, first, last'",
    "hivebase.snapshot, no, 'one of true, false'",
    "hivebase.family, f, only a table property",
    "hivebase.insert.memory, 2 GB, a size such as 64m",
    "hivebase.connect.timeout, 0, seconds from 1"
  })
  void anInvalidSessionSettingIsRejected(String name, String value, String message) {
    assertThatThrownBy(() -> Settings.validateSession(Map.of(name, value)))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "hivebase.ttl.g, 5, no table property hivebase.ttl.g",
    "hivebase.ttl.f, 2147483648, hivebase.ttl.f is",
    "hivebase.staging.dir, /tmp, Give it with SET"
  })
  void anInvalidPropertyIsRejected(String name, String value, String message) {
    assertThatThrownBy(() -> Settings.validateProperties(Map.of(name, value), List.of("f")))
        .hasMessageContaining(message);
  }
}
