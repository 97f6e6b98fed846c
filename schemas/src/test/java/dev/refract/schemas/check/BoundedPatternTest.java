package dev.refract.schemas.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedPatternTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "b",
          "B",
          "é",
          "😀",
          ".",
          " ",
          "\\w",
          "\\S",
          "\\d",
          "\\W",
          "[^\\s\\S]",
          "(?iu)[^k]",
          "[ab]",
          "[^a]",
          "[]a(|]",
          "[a-z&&[^b]]",
          "\\p{Lu}",
          "\\PL",
          "[é]",
          "\\Qa|(\\E",
          "\\(",
          "\\x61",
          "\\x{62}",
          "^",
          "$",
          "\\b",
          "\\1",
          "\\R",
          "(?i)a",
          "(?U)\\w",
          "(?<=a)",
          "(?<!a|bb)",
          "(?x: a # ( | \n b ?)");
  private static final List<String> OPENINGS =
      List.of("(", "(", "(?:", "(?>", "(?=", "(?!", "(?i:", "(?-s:", "(?x:");
  private static final List<String> QUANTIFIERS =
      List.of("", "", "", "?", "*", "+", "*?", "??", "*+", "?+", "{2}", "{0,2}", "{1,}?");
  private static final List<String> CHARACTERS =
      List.of("a", "a", "a", "b", "b", "B", "1", " ", "\n", "(", "é", "😀");

  @Property(seed = "7", tries = 1500)
  void matchesAndCapturesAsTheJdkDoes(@ForAll long seed) {
    Random random = new Random(seed);
    assertMatchesAsTheJdkDoes(alternatives(random, 2), random);
  }

  @Property(seed = "7", tries = 1500)
  void probesChangeNoMatch(@ForAll long seed) {
    Random random = new Random(seed);
    assertMatchesAsTheJdkDoes("(?>||||||||)(?:" + alternatives(random, 2) + ")", random);
  }

  private static void assertMatchesAsTheJdkDoes(String regex, Random random) {
    Pattern expected;
    try {
      expected = Pattern.compile(regex, Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      assertThatThrownBy(() -> new BoundedPattern(regex))
          .as(regex)
          .isInstanceOf(ConfigurationException.class);
      return;
    }
    BoundedPattern pattern = new BoundedPattern(regex, Pattern.DOTALL);
    assertThat(new BoundedPattern(regex + "(?<last_one>)").groups())
        .as(regex)
        .containsEntry("last_one", List.of(pattern.groupCount() + 1));
    for (int i = 0; i < 20; i++) {
      String text =
          Stream.generate(() -> pick(CHARACTERS, random))
              .limit(random.nextInt(6))
              .collect(Collectors.joining());
      byte[] bytes = ("é" + text + "a").getBytes(UTF_8);
      Matcher matcher = expected.matcher(text);
      boolean found = matcher.lookingAt();
      assertThat(pattern.matchesStart(bytes, 2, bytes.length - 1))
          .as("%s on %s", regex, text)
          .isEqualTo(found);
      for (int group = 0; found && group <= matcher.groupCount(); group++) {
        int start = pattern.start(group);
        assertThat(start < 0 ? null : new String(bytes, start, pattern.end(group) - start, UTF_8))
            .as("group %d of %s on %s", group, regex, text)
            .isEqualTo(matcher.group(group));
      }
    }
  }

  private static String alternatives(Random random, int depth) {
    StringBuilder regex = new StringBuilder();
    for (int i = random.nextInt(4); i > 0; i--) {
      regex.append(
          depth > 0 && random.nextBoolean()
              ? pick(OPENINGS, random) + alternatives(random, depth - 1) + ")"
              : pick(ATOMS, random));
      regex.append(pick(QUANTIFIERS, random));
    }
    return regex + (random.nextInt(4) == 0 ? "|" + alternatives(random, depth) : "");
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(.*a){25}b", "(a+)+\\1b", "a*a*a*a*a*a*a*a*a*a*b"})
  void stopsBacktracking(String regex) {
    assertRunsAway(regex, "a".repeat(60));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(|)", "(?:a?|b?)", "((a*)|(b*))", "(\\w*)?", "(a*)*", "(?x: | )", "($|$)"})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void stopsBacktrackingThatReadsNoText(String choice) {
    assertRunsAway("x" + choice.repeat(60) + "y", "x");
    assertThat(matches(new BoundedPattern("x" + choice.repeat(60)), "x")).isTrue();
  }

  @Test
  void aBackReferenceThatTheJdkCannotMatchMakesABadRecord() {
    String regex = "(?i)(.)\\1";
    assumeThat(catchThrowable(() -> Pattern.matches(regex, "😀😀"))).isNotNull();
    assertThatThrownBy(() -> matches(new BoundedPattern(regex), "😀😀"))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("case-insensitive back-reference");
    assertThat(matches(new BoundedPattern("(?i)(.)(?-i:\\1)"), "😀😀")).isTrue();
  }

  @Test
  void givesTheSameAnswerOnAnyStack() throws InterruptedException {
    for (long stack : new long[] {1 << 18, 1 << 28}) {
      List<Object> outcomes = new ArrayList<>();
      Runnable task =
          () -> {
            BoundedPattern pattern = new BoundedPattern("(?:[^x]|xx)*");
            outcomes.add(matches(pattern, "a".repeat(200_000)));
            outcomes.add(matches(pattern, "a".repeat(80_000) + "x"));
            outcomes.add(matches(pattern, "axxa"));
          };
      Thread thread = new Thread(null, task, "sized", stack);
      thread.start();
      thread.join();
      assertThat(outcomes).containsExactly(true, false, true);
    }
  }

  @Test
  void repeatsThatNoStackHoldsMakeABadRecord() {
    assertThatThrownBy(() -> matches(new BoundedPattern("(a|b)*"), "ab".repeat(5_000_000)))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("ran out of stack");
  }

  @Test
  void putsNoLimitOnPossessiveRepeats() {
    assertThat(matches(new BoundedPattern("(?:a|b)*+"), "ab".repeat(1_000_000))).isTrue();
  }

  @Test
  void takesNamesThatTheJdkRefuses() {
    BoundedPattern pattern =
        new BoundedPattern("(?<user_id>a)(b)(?P<größe>c)\\k<user_id>|(?<user_id>d)");
    assertThat(pattern.groups())
        .containsExactly(Map.entry("user_id", List.of(1, 4)), Map.entry("größe", List.of(3)));
    assertThat(matches(pattern, "abca")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(a",
        "a)",
        "[a",
        "*a",
        "(*|)",
        "a{",
        "a{2",
        "\\",
        "(?<",
        "(?<1>a)",
        "\\k<a>",
        "\\p{Nope}",
        "(?z)"
      })
  void refusesWhatIsNoPattern(String regex) {
    assertThatThrownBy(() -> new BoundedPattern(regex))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(regex);
  }

  private static void assertRunsAway(String regex, String text) {
    assertThatThrownBy(() -> matches(new BoundedPattern(regex), text))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("past its budget");
  }

  private static boolean matches(BoundedPattern pattern, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return pattern.matches(bytes, 0, bytes.length);
  }
}
