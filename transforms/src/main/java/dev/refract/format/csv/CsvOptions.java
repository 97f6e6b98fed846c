package dev.refract.format.csv;

import static dev.refract.format.Option.requireMatch;

import dev.refract.format.Option;
import dev.refract.format.TextOptions;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options of CSV and TSV. */
final class CsvOptions {
  static final Option<String> INPUT_SEPARATOR =
      Option.of(
          "input-separator",
          "TEXT",
          "What separates input cells, such as ';', '||', tab or '\\001'. Default: found in each file.",
          "a separator with no quote or line break, such as ';', '||', tab or '\\001'",
          text -> requireMatch("[^\"\r\n]+", separator(text)));

  static final Option<Integer> INPUT_QUOTE =
      Option.of(
          "input-quote",
          "CHAR",
          "The quote around input cells, or none. Default: \".",
          "none, or one ASCII character that is not the separator",
          text ->
              text.equalsIgnoreCase("none")
                  ? Quoting.NONE
                  : (int) requireMatch("[!-~]", text).charAt(0));

  static final Option<Integer> INPUT_ESCAPE =
      Option.of(
          "input-escape",
          "CHAR",
          "The escape character of input: '\\' for Spark, MySQL and Postgres.",
          "one ASCII punctuation mark that is not the separator, such as '\\'",
          text -> (int) requireMatch("\\p{Punct}", text).charAt(0));

  static final Option<String> ON_SHORT_ROW =
      Option.choice(
          "on-short-row",
          "Whether a row with too few cells is bad, or the rest are null. Default: reject.",
          "reject",
          "null");

  static final Option<Boolean> KEEP_EMPTY_ROWS =
      Option.flag("keep-empty-rows", "Read a row of bare separators as a record of nulls.");

  static final Option<String> SEPARATOR =
      Option.of(
          "separator",
          "CHAR",
          "What separates output cells, such as ';', tab or '\\001'.",
          "one character that is no line break",
          text -> requireMatch("[^\r\n]", separator(text)));

  static final List<Option<?>> READ =
      List.of(
          INPUT_SEPARATOR,
          INPUT_QUOTE,
          INPUT_ESCAPE,
          TextOptions.INPUT_HEADER,
          TextOptions.SKIP_LINES,
          TextOptions.SKIP_LAST_LINES,
          TextOptions.COMMENT,
          TextOptions.NULL,
          TextOptions.DECIMAL_COMMA,
          ON_SHORT_ROW,
          KEEP_EMPTY_ROWS);

  static final List<Option<?>> WRITE =
      List.of(SEPARATOR, TextOptions.HEADER, TextOptions.OUTPUT_NULL);

  private CsvOptions() {}

  /** Reads the ways to write what is hard to type: tab, \t, and octal and hexadecimal escapes. */
  private static String separator(String text) {
    if (text.equalsIgnoreCase("tab")) {
      return "\t";
    }
    return Pattern.compile("\\\\(?:t|([01][0-7]{2})|(?:x|u00)([0-7]\\p{XDigit}))")
        .matcher(text)
        .replaceAll(escape -> Matcher.quoteReplacement(Character.toString(codeOf(escape))));
  }

  private static int codeOf(MatchResult escape) {
    if (escape.group(1) != null) {
      return Integer.parseInt(escape.group(1), 8);
    }
    return escape.group(2) != null ? Integer.parseInt(escape.group(2), 16) : '\t';
  }
}
