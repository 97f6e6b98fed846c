package dev.refract.format.csv;

import dev.refract.schemas.BadDataException;

/** Finds what is wrong with a row's quotes, and says what to try. */
final class QuoteFaults {
  private QuoteFaults() {}

  /** Throws a {@link BadDataException} if the quotes leave the row's cells in doubt. */
  static void check(Row row, Syntax syntax) {
    if (row.isUnclosed()) {
      throw new BadDataException("bad-syntax", "a quote is not closed", advice(row, syntax));
    }
    if (row.cellWithStrayText() >= 0) {
      throw new BadDataException(
          "bad-syntax",
          "cell "
              + (row.cellWithStrayText() + 1)
              + " goes on after its closing quote, expected the separator "
              + syntax.separatorName()
              + " or the end of the line",
          advice(row, syntax));
    }
    if (syntax.quoting().suspectedQuote() != Quoting.NONE) {
      refuseSuspectedQuote(row, (char) syntax.quoting().suspectedQuote());
    }
  }

  static String advice(Row row, Syntax syntax) {
    return syntax.quoting().escape() == Quoting.NONE && row.asWritten().contains("\\\"")
        ? EscapeStyle.adviceForQuotes(syntax)
        : "close the quote, and double each quote inside a quoted cell; "
            + "if the file has another quote or none, say so, as in --input-quote none";
  }

  private static void refuseSuspectedQuote(Row row, char quote) {
    for (int cell = 0; cell < row.kept(); cell++) {
      if (row.start(cell) < row.end(cell)
          && !row.isQuoted(cell)
          && row.bytes(cell)[row.start(cell)] == quote) {
        throw new BadDataException(
            "bad-syntax",
            "cell " + (cell + 1) + " starts with " + quote + ", which may be text or a quote",
            "name the input's quote with --input-quote, or say --input-quote none");
      }
    }
  }
}
