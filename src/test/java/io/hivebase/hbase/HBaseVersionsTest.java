package io.hivebase.hbase;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HBaseVersionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"1.7.2", "2.0.0-alpha4", "2.3.7", "3.0.0-beta-1", "3.0.0", "4.0.0"})
  void rejectsAnUnsupportedClientWithTheRemedy(String version) {
    assertThatThrownBy(() -> HBaseVersions.requireSupportedClient(version, "Replace the jars."))
        .hasMessageContainingAll(version, "2.4.0 or later", "Replace the jars.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.4.0", "2.4.17.7.1.9.0-387", "2.5.13-hadoop3", "2.10.0"})
  void acceptsApacheAndVendorVersions(String version) {
    assertThatCode(() -> HBaseVersions.requireSupportedClient(version, ""))
        .doesNotThrowAnyException();
  }
}
