package io.hivebase.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static String shown(boolean terminal) {
    StringWriter text = new StringWriter();
    try (ProgressLine line = new ProgressLine(new PrintWriter(text), terminal)) {
      line.report("reading", 0.5);
      line.report("reading", 0.501);
      line.report("writing", 1);
    }
    return text.toString();
  }

  @Test
  void aTerminalSeesEachChangeAndIsLeftClean() {
    assertThat(shown(true)).isEqualTo("\r\033[Kreading 50%\r\033[Kwriting 100%\r\033[K");
  }

  @Test
  void aLogSeesNothing() {
    assertThat(shown(false)).isEmpty();
  }
}
