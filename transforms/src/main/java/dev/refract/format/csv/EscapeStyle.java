package dev.refract.format.csv;

import dev.refract.format.InputWindow;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells apart the two ways of escaping. Spark escapes only inside quotes, and writes {@code C:\tmp}
 * as it is. MySQL and Postgres escape everywhere, and their tab-separated dumps have no quotes.
 */
final class EscapeStyle {
  private EscapeStyle() {}

  /** What to try where a quote has a backslash before it. */
  static String adviceForQuotes(Syntax syntax) {
    return "--input-escape '\\'"
        + (syntax.hasDumpSeparator() ? " --input-quote '\"'" : "")
        + ", since a backslash stands before a quote, as Spark and MySQL write it";
  }

  /** Samples a file under {@code --input-escape}, in the way that its first rows show. */
  static Sample sample(InputWindow window, Syntax plain, int escape, boolean quoteIsNamed)
      throws IOException {
    int quote = plain.quoting().quote();
    Syntax everywhere = plain.with(plain.quoting().withEscape(escape, true));
    if (quote == Quoting.NONE) {
      return Sample.of(window, everywhere);
    }
    Sample spark = Sample.of(window, plain.with(plain.quoting().withEscape(escape, false)));
    boolean dumped = looksDumped(spark);
    if (plain.hasDumpSeparator() && !quoteIsNamed && !escapesQuotes(spark)) {
      Quoting none = Quoting.of(Quoting.NONE).withEscape(escape, true);
      return Sample.of(
          window, plain.with(dumped && !quotesAllWords(spark) ? none : none.suspecting(quote)));
    }
    Sample dump = Sample.of(window, everywhere);
    return (dumped && !spark.hasQuotes()) || raggedRows(dump) < raggedRows(spark) ? dump : spark;
  }

  /** What to tell the user of escapes that are left as they stand. */
  static Optional<String> note(Sample sample, CsvInput settings) {
    int escape = sample.syntax().quoting().escape();
    int sought = escape == Quoting.NONE ? '\\' : escape;
    if (sample.rows().stream().noneMatch(row -> row.text().indexOf(sought) >= 0)) {
      return Optional.empty();
    }
    List<String> cells = unquotedCells(sample);
    if (escape == Quoting.NONE) {
      return cells.contains("\\N") && settings.nullTexts().isEmpty()
          ? Optional.of(
              "cells that hold \\N are read as text; --null '\\N' makes them null, "
                  + "and --input-escape '\\' also undoes the other escapes of a database dump")
          : Optional.empty();
    }
    boolean unsure =
        !sample.syntax().quoting().escapesEverywhere()
            && settings.quote().isEmpty()
            && !sample.hasQuotes()
            && cells.stream().anyMatch(cell -> cell.indexOf(escape) >= 0);
    return unsure
        ? Optional.of(
            "escapes outside quotes are read as text, as Spark writes them; "
                + "for a database dump, add --input-quote none")
        : Optional.empty();
  }

  private static boolean escapesQuotes(Sample sample) {
    Quoting quoting = sample.syntax().quoting();
    String quote = Character.toString(quoting.quote());
    String escaped = Character.toString(quoting.escape()) + quote;
    return sample.rows().stream()
        .filter(row -> row.wellFormed() && row.text().contains(escaped))
        .anyMatch(row -> row.quotedTexts().stream().anyMatch(cell -> cell.contains(quote)));
  }

  /** Whether every text cell is quoted, as when MySQL is told to enclose values. */
  private static boolean quotesAllWords(Sample sample) {
    return sample.hasQuotes()
        && unquotedCells(sample).stream()
            .allMatch(cell -> cell.equals("\\N") || NamesOrValues.isValue(cell));
  }

  /** Whether unquoted cells hold a null or a doubled escape, and no escape that dumps lack. */
  private static boolean looksDumped(Sample sample) {
    String escape = Character.toString(sample.syntax().quoting().escape());
    Pattern unknown =
        Pattern.compile(Pattern.quote(escape) + "[\\p{Alnum}&&[^" + Quoting.ESCAPED_LETTERS + "]]");
    List<String> cells = unquotedCells(sample);
    return cells.contains(escape + "N")
        || (cells.stream().anyMatch(cell -> cell.contains(escape + escape))
            && cells.stream()
                .noneMatch(cell -> unknown.matcher(cell.replace(escape + escape, "")).find()));
  }

  private static List<String> unquotedCells(Sample sample) {
    return sample.rows().stream().flatMap(row -> row.unquotedTexts().stream()).toList();
  }

  private static int raggedRows(Sample sample) {
    return sample.rows().size() - sample.countOfWidth(sample.usualWidth(), 0);
  }
}
