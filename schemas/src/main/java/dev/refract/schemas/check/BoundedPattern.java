package dev.refract.schemas.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.text.Utf8;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A user's regular expression, run under a budget so that one that backtracks without end gives a
 * bad record and not a hang. The budget counts looks at a character, never time, so it is the same
 * on every machine. For one thread.
 */
public final class BoundedPattern {
  private static final long FREE_STEPS = 1_000_000;
  private static final long STEPS_PER_CHARACTER = 20;
  private static final long MORE_PER_EARLY_CHARACTER = 1000;
  private static final int EARLY_CHARACTERS = 100_000;

  /** Holds at least 200,000 repeats of a simple group. Only the part in use takes memory. */
  private static final long DEEP_STACK = 256 << 20;

  private final String regex;
  private final Text text = new Text();
  private final Map<String, List<Integer>> groups;
  private final Matcher forUnicode;
  private final Matcher forAscii;
  private Matcher matcher;

  public BoundedPattern(String regex) {
    this(regex, 0);
  }

  /** The flags are those of {@link Pattern}. */
  public BoundedPattern(String regex, int flags) {
    this.regex = regex;
    try {
      PatternRewriter rewriter = new PatternRewriter(regex, flags);
      forUnicode = rewriter.compile().matcher("").useTransparentBounds(rewriter.hasProbes());
      forAscii = rewriter.compileForAscii().matcher("").useTransparentBounds(rewriter.hasProbes());
      matcher = forAscii;
      groups = rewriter.numbers();
    } catch (PatternSyntaxException e) {
      throw new ConfigurationException(
          "the pattern "
              + regex
              + " is no regular expression: "
              + e.getDescription()
              + " near position "
              + Math.min(e.getIndex(), regex.length()),
          e);
    }
  }

  /** The numbers of the groups of each name, in the order of the pattern. */
  public Map<String, List<Integer>> groups() {
    return groups;
  }

  /** Whether all of some valid UTF-8 matches. */
  public boolean matches(byte[] bytes, int from, int to) {
    return run(bytes, from, to, Matcher::matches);
  }

  /** Whether the start of some UTF-8 matches. */
  public boolean matchesStart(byte[] bytes, int from, int to) {
    return run(bytes, from, to, Matcher::lookingAt);
  }

  /** Whether any part of some UTF-8 matches. */
  public boolean find(byte[] bytes, int from, int to) {
    return run(bytes, from, to, Matcher::find);
  }

  public int groupCount() {
    return matcher.groupCount();
  }

  /** The index in the bytes at which a group of the last match starts; -1 if it took no part. */
  public int start(int group) {
    return text.byteIndex(matcher.start(group));
  }

  public int end(int group) {
    return text.byteIndex(matcher.end(group));
  }

  private boolean run(byte[] bytes, int from, int to, Predicate<Matcher> search) {
    text.reset(bytes, from, to);
    matcher = text.decoded == null ? forAscii : forUnicode;
    try {
      return attempt(search);
    } catch (StackOverflowError e) {
      // The JDK's matcher recurses for each repeat of a group, and this thread's stack is any size.
      return attemptOnDeepStack(search);
    }
  }

  private boolean attempt(Predicate<Matcher> search) {
    text.resetBudget();
    matcher.reset(text);
    try {
      return search.test(matcher);
    } catch (StringIndexOutOfBoundsException e) {
      // Java 17 reads past the text's end when it compares such a group with no regard to case.
      throw new BadDataException(
          "pattern-limit",
          "the pattern "
              + regex
              + " has a case-insensitive back-reference to a character such as an emoji, which this Java cannot match",
          "make the back-reference case-sensitive, as in (?-i:\\1)");
    }
  }

  private boolean attemptOnDeepStack(Predicate<Matcher> search) {
    try {
      return CompletableFuture.supplyAsync(
              () -> attempt(search),
              task -> new Thread(null, task, "deep-pattern", DEEP_STACK).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof StackOverflowError) {
        throw runaway("ran out of stack");
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof BadDataException spent ? spent : e;
    }
  }

  private BadDataException runaway(String what) {
    return new BadDataException(
        "pattern-limit",
        "the pattern " + regex + " " + what + " on this text",
        "simplify its nested or alternative repeats, or make them possessive, as in (a|b)*+");
  }

  /** Shows bytes as characters, and counts each look at a character or at the length. */
  private final class Text implements CharSequence {
    private byte[] bytes = {};
    private int offset;
    private int end;
    private int length;
    private int asciiLength;
    private @Nullable String decoded;
    private long stepsLeft;

    void reset(byte[] utf8, int from, int to) {
      bytes = utf8;
      offset = from;
      end = to;
      asciiLength = Utf8.skipAscii(utf8, from, to) - from;
      decoded = asciiLength == to - from ? null : new String(utf8, from, to - from, UTF_8);
      length = decoded == null ? to - from : decoded.length();
    }

    void resetBudget() {
      stepsLeft =
          FREE_STEPS
              + STEPS_PER_CHARACTER * length
              + MORE_PER_EARLY_CHARACTER * Math.min(length, EARLY_CHARACTERS);
    }

    private void countStep() {
      if (--stepsLeft < 0) {
        throw runaway("ran past its budget of steps");
      }
    }

    int byteIndex(int index) {
      if (decoded == null || index <= asciiLength) {
        return index < 0 ? -1 : offset + index;
      }
      return index == length
          ? end
          : Utf8.skipCodePoints(
              bytes, offset + asciiLength, end, decoded.codePointCount(asciiLength, index));
    }

    @Override
    public int length() {
      countStep();
      return length;
    }

    @Override
    public char charAt(int index) {
      countStep();
      return decoded == null ? (char) (bytes[offset + index] & 0x7F) : decoded.charAt(index);
    }

    @Override
    public CharSequence subSequence(int from, int to) {
      return toString().substring(from, to);
    }

    @Override
    public String toString() {
      return decoded == null ? new String(bytes, offset, length, ISO_8859_1) : decoded;
    }
  }
}
