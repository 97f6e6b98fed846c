package dev.refract.format;

import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An option that a format declares. The command line's flags, {@code --help}, completion and
 * template parameters all come from these.
 *
 * <pre>{@code
 * static final Option<Boolean> UPPER = Option.flag("upper-labels", "Write labels in capitals.");
 * boolean upper = options.get(UPPER).orElse(false);
 * }</pre>
 *
 * @param name the flag with no dashes in front
 * @param label what stands for the value in {@code --help}; empty for a switch, which {@code
 *     --no-NAME} turns off
 * @param expected what a valid value looks like, to follow the word "expected" in an error
 * @param parser throws an {@link IllegalArgumentException} for a value that is not valid
 */
public record Option<T>(
    String name,
    String label,
    String description,
    String expected,
    Function<String, T> parser,
    boolean isRepeatable) {
  public static <T> Option<T> of(
      String name, String label, String description, String expected, Function<String, T> parser) {
    return new Option<>(name, label, description, expected, parser, false);
  }

  public static Option<String> text(String name, String label, String description) {
    return of(name, label, description, "text", text -> text);
  }

  public static Option<Boolean> flag(String name, String description) {
    return of(
        name,
        "",
        description,
        "one of true, false",
        text -> oneOf(text, "true", "false").equals("true"));
  }

  /** One of some words, in any letter case. It comes back in lower case. */
  public static Option<String> choice(String name, String description, String... choices) {
    return of(
        name,
        String.join("|", choices),
        description,
        "one of " + String.join(", ", choices),
        text -> oneOf(text, choices));
  }

  /** A whole number of 0 or more. */
  public static Option<Integer> count(String name, String description) {
    return of(
        name,
        "N",
        description,
        "a whole number of 0 or more",
        text -> Integer.valueOf(requireMatch("\\d{1,9}", text)));
  }

  /** A number of bytes, such as {@code 4096}, {@code 64k} or {@code 1GiB}. */
  public static Option<Long> size(String name, String description) {
    return of(name, "SIZE", description, "a size such as 4096, 64k or 128MiB", Option::parseSize);
  }

  /** The same, but it may be given many times. Read it with {@link FormatOptions#all}. */
  public Option<T> repeatable() {
    return new Option<>(name, label, description, expected, parser, true);
  }

  /** For a parser: returns the text, or throws if it does not match a regular expression. */
  public static String requireMatch(String regex, String text) {
    return match(regex, text).group();
  }

  private static String oneOf(String text, String... choices) {
    return Stream.of(choices)
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(IllegalArgumentException::new);
  }

  private static long parseSize(String text) {
    Matcher size = match("(?i)0*([1-9]\\d{0,11}) ?(?:([kmg])i?)?b?", text);
    int power =
        size.group(2) == null ? 0 : "kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
    return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
  }

  private static Matcher match(String regex, String text) {
    Matcher matcher = Pattern.compile(regex).matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException();
    }
    return matcher;
  }
}
