package dev.refract.format.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.refract.format.FormatOptions;
import dev.refract.schemas.check.BoundedPattern;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/**
 * Past 100,000 characters the budget grows by 20 steps for each, which only linear work stays in.
 */
class PresetLimitsTest {
  private static final List<String> LINES =
      List.of(
          "h i u v [1/Jan/2000:00:00:00 +0000] \"GET /a\\\" b HTTP/1.1\" 200 5 \"r\" \"a\\\"\" ",
          "<1>1 - h a p m [i k=\"v\\\"\" l=\"\"][j] m",
          "<1>Jan  1 00:00:00 h a[1]: m");

  /** Quadratic work on so many characters is far past the budget, and recursion past its limit. */
  private static final int LENGTH = 30_000;

  private final List<BoundedPattern> patterns =
      List.of(
          new CommonLogFormat().grammar(FormatOptions.NONE).pattern(),
          new CombinedLogFormat().grammar(FormatOptions.NONE).pattern(),
          new NginxLogFormat().grammar(FormatOptions.NONE).pattern(),
          new Syslog(FormatOptions.NONE).pattern());

  @Property(seed = "7", tries = 600)
  void noRepeatedPartOfALineRunsAway(@ForAll long seed) {
    Random random = new Random(seed);
    String line = LINES.get(random.nextInt(LINES.size()));
    for (int i = 0; i < 2; i++) {
      int from =
          random.nextInt(2) == 0
              ? random.nextInt(Math.min(80, line.length()))
              : line.length() - 1 - random.nextInt(20);
      int to = Math.min(line.length(), from + 1 + random.nextInt(random.nextBoolean() ? 3 : 20));
      line =
          line.substring(0, from)
              + line.substring(from, to).repeat(LENGTH / (to - from))
              + line.substring(to);
    }
    byte[] bytes = (line + List.of("", "\"", "é", "\\").get(random.nextInt(4))).getBytes(UTF_8);
    for (BoundedPattern pattern : patterns) {
      assertThatCode(() -> pattern.matches(bytes, 0, bytes.length)).doesNotThrowAnyException();
    }
  }

  @Test
  void aLineOfMillionsOfEscapesMatches() {
    byte[] bytes =
        ("h - - [1/Jan/2000:00:00:00 +0000] \""
                + "\\\" ".repeat(1 << 20)
                + "\" 200 5 \"\" \""
                + "\\\\".repeat(1 << 20)
                + '"')
            .getBytes(UTF_8);
    assertThat(patterns.get(1).matches(bytes, 0, bytes.length)).isTrue();
  }
}
