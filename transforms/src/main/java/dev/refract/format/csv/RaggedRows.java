package dev.refract.format.csv;

import dev.refract.schemas.BadDataException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Builds the error for a row with too few or too many cells, with advice for its likeliest cause.
 */
final class RaggedRows {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d+");

  private RaggedRows() {}

  static BadDataException error(Row row, FileHead head) {
    int width = head.header().width();
    return new BadDataException(
        "bad-record",
        "found "
            + row.size()
            + (row.size() == 1 ? " cell" : " cells")
            + ", expected "
            + width
            + (head.settings().hasHeader() ? " as in the header" : "")
            + ", separated by "
            + head.syntax().separatorName(),
        advice(SampleRow.of(row), head, row.size() < width));
  }

  private static String advice(SampleRow row, FileHead head, boolean isShort) {
    Syntax syntax = head.syntax();
    Quoting quoting = syntax.quoting();
    String text = row.text();
    if (quoting.escape() == Quoting.NONE && text.contains("\\\"")) {
      return EscapeStyle.adviceForQuotes(syntax);
    }
    if (!quoting.escapesEverywhere()
        && (isShort ? mayBeHalfARow(row, head) : text.contains("\\" + syntax.separator()))) {
      return "--input-escape '\\' --input-quote none, if the file is a database dump "
          + "with a backslash before each separator and line break in a value";
    }
    String comment = text.startsWith("#") ? "--comment '#' if this line is a comment; " : "";
    return comment + (isShort ? adviceForShort(row, syntax) : adviceForLong(row, syntax));
  }

  private static boolean mayBeHalfARow(SampleRow row, FileHead head) {
    return row.text().endsWith("\\")
        || (head.syntax().quoting().escape() == Quoting.NONE
            && head.body().stream().anyMatch(other -> other.text().endsWith("\\")));
  }

  private static String adviceForShort(SampleRow row, Syntax syntax) {
    boolean quotesSeparator =
        row.quotedTexts().stream().anyMatch(cell -> cell.contains(syntax.separator()));
    return (quotesSeparator ? "--input-quote none if the file's quotes are text; " : "")
        + (syntax.hasDumpSeparator() && syntax.quoting().escape() == Quoting.NONE
            ? "--input-escape '\\' if the line above ends in a backslash; "
            : "")
        + (row.width() == 1
            ? "--skip-last-lines N if this is a footer, or another --input-separator; "
            : "fix the row if it was cut off; --skip-last-lines N if it is a footer; ")
        + "--on-short-row null if rows leave out their last cells, which are then null";
  }

  private static String adviceForLong(SampleRow row, Syntax syntax) {
    // Two bare cells side by side could be the halves of one number.
    boolean mayHaveDecimalComma =
        syntax.separator().equals(",")
            && IntStream.range(1, row.width())
                .anyMatch(i -> isBareNumber(row, i) && isBareNumber(row, i - 1));
    return mayHaveDecimalComma
        ? "remove the extra cells, or quote a value that holds the separator; "
            + "a number such as 12,5 then needs --decimal-comma too"
        : "remove the extra cells, quote a value that holds the separator, "
            + "name another --input-separator, or pass over a title with --skip-lines";
  }

  private static boolean isBareNumber(SampleRow row, int cell) {
    return !row.cells().get(cell).quoted() && WHOLE_NUMBER.matcher(row.cell(cell)).matches();
  }
}
