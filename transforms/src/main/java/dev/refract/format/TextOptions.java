package dev.refract.format;

import java.util.List;

/** The options that several text formats share. */
public final class TextOptions {
  /** Obeyed by {@link NullMarkers}. */
  public static final Option<String> NULL =
      Option.text("null", "TEXT", "Input text that stands for null, such as NULL. Repeatable.")
          .repeatable();

  public static final Option<String> COMMENT =
      oneLine("comment", ".+", "Skip input lines that start with this text.");

  public static final Option<Integer> SKIP_LINES =
      Option.count("skip-lines", "Lines to skip at the top of each file.");

  public static final Option<Integer> SKIP_LAST_LINES =
      Option.count("skip-last-lines", "Lines to skip at the end of each file.");

  public static final Option<Boolean> DECIMAL_COMMA =
      Option.flag("decimal-comma", "Input numbers have a decimal comma, as in 12,5.");

  public static final Option<Boolean> INPUT_HEADER =
      Option.flag("input-header", "Whether each input file starts with a row of names.");

  public static final Option<Boolean> HEADER =
      Option.flag("header", "Whether each output file starts with a row of names.");

  public static final Option<String> OUTPUT_NULL =
      oneLine("output-null", ".*", "The text to write for null. Default: nothing.");

  /** Those that {@link LineReader#open(SplitParsingContext, FormatOptions)} obeys. */
  public static final List<Option<?>> LINES = List.of(SKIP_LINES, SKIP_LAST_LINES, COMMENT);

  private TextOptions() {}

  private static Option<String> oneLine(String name, String regex, String description) {
    return Option.of(
        name,
        "TEXT",
        description,
        "some text with no line break",
        text -> Option.requireMatch(regex, text));
  }
}
