package dev.refract.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class LineReaderTest {
  private static final int MAX_LENGTH = 10;

  /** A format skips blank lines, so it would drop this one without a word. */
  @Test
  void anOverlongLineThatStartsWithSpacesIsNotBlank() throws IOException {
    Input input = Input.of("in", (" \t\n" + " ".repeat(1 << 18) + "data\n").getBytes(UTF_8));
    try (LineReader line = new LineReader(new InputWindow(input, 0, MAX_LENGTH), MAX_LENGTH)) {
      assertThat(line.next()).isTrue();
      assertThat(line.isBlank()).isTrue();

      assertThat(line.next()).isTrue();
      assertThat(line.isTooLong()).isTrue();
      assertThat(line.isBlank()).isFalse();
    }
  }
}
