package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.Fuzz;
import org.junit.jupiter.api.Test;

class DelimitersTest {
  @Test
  void aDelimiterReadsBackAsItIsShown() {
    new Fuzz("\\ \\\\ \\0 \\x \\u d800 t 1 7 |", "\\t", "\\001", "\\x1F|", "\\u00A6")
        .check(
            5000,
            typed -> {
              String delimiter = Delimiters.parse(typed);
              assertThat(new String(delimiter.getBytes(UTF_8), UTF_8)).isEqualTo(delimiter);
              String shown = Delimiters.show(delimiter);
              assertThat(Delimiters.parse(shown.substring(1, shown.length() - 1)))
                  .isEqualTo(delimiter);
            });
  }
}
