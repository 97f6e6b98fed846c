package dev.refract.format.csv;

import dev.refract.schemas.BadDataException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Notices a total, a comment, a footer or a second header that has as many cells as a record. A
 * real record may start with "Total", so the row must also have words in a column of numbers or
 * dates.
 *
 * @param column the first column of numbers or dates
 */
record NonRecordRows(Header header, int column) {
  private static final Pattern TOTAL =
      Pattern.compile("(?i)\\s*(grand |sub-?)?(totals?|sum)\\s*(:.*)?");
  private static final Pattern COMMENT = Pattern.compile("(?s)(# |#\\p{Ll}|//|-- ).*");
  private static final Pattern NUMBER_OR_TIME = Pattern.compile("-?\\d[\\d.,:/ TZeE+-]*+");
  private static final Pattern PHRASE = Pattern.compile("(?s)[\\p{L}(*].*\\S \\S.*");

  /** Nothing if a file's first rows have no column of numbers or dates. */
  static Optional<NonRecordRows> forSample(List<SampleRow> rows, Header header) {
    List<SampleRow> records =
        rows.stream()
            .filter(row -> row.width() >= header.namedWidth() && !mayBeNonRecord(row, header))
            .toList();
    return IntStream.range(0, header.width())
        .filter(column -> holdsNumbers(records, column))
        .mapToObj(column -> new NonRecordRows(header, column))
        .findFirst();
  }

  private static boolean mayBeNonRecord(SampleRow row, Header header) {
    String first = row.cell(0);
    return !first.isEmpty()
        && !startsNumber(first.charAt(0))
        && (!kindOf(first, row.hasOnlyNullsPast(1)).isEmpty()
            || (startsHeader(first, header) && repeats(header, row)));
  }

  private static boolean startsHeader(String first, Header header) {
    return Header.trim(first).equals(header.written().get(0));
  }

  private static boolean holdsNumbers(List<SampleRow> rows, int column) {
    List<String> cells =
        rows.stream().map(row -> row.cell(column)).filter(cell -> !cell.isEmpty()).toList();
    return !cells.isEmpty() && cells.stream().allMatch(NUMBER_OR_TIME.asMatchPredicate());
  }

  /** Whether a file's last row, which is a valid record, may be a footer all the same. */
  static boolean mayBeFooter(Row row, boolean followsGap) {
    String first = row.text(0);
    return TOTAL.matcher(first).matches()
        || (followsGap && row.isNullFrom(1) && PHRASE.matcher(first).matches());
  }

  /** Throws a {@link BadDataException} if a row is a total, a comment, a footer or a header. */
  void refuse(Row row) {
    if (row.isNull(column)
        || row.start(column) == row.end(column)
        || startsNumber(row.bytes(column)[row.start(column)])) {
      return;
    }
    String first = row.text(0);
    boolean again = startsHeader(first, header) && repeats(header, SampleRow.of(row));
    String kind = again ? "the header again" : kindOf(first, row.size() > 1 && row.isNullFrom(1));
    if (!kind.isEmpty()) {
      throw new BadDataException(
          "bad-record",
          "the row that starts with "
              + BadDataException.excerpt(row.bytes(0), row.start(0), row.end(0) - row.start(0))
              + " looks like "
              + kind
              + ", since other rows have digits in cell "
              + (column + 1),
          "remove the line, or skip it with --skip-last-lines N or --comment TEXT; "
              + "if it is a record, --skip-last-lines 0");
    }
  }

  private static boolean repeats(Header header, SampleRow row) {
    return row.width() > 1
        && row.texts().stream().map(Header::trim).toList().equals(header.written());
  }

  /** What a row is, by its first cell and by whether empty cells follow it; empty for a record. */
  private static String kindOf(String first, boolean alone) {
    if (TOTAL.matcher(first).matches()) {
      return "a total";
    }
    if (COMMENT.matcher(first).matches()) {
      return "a comment";
    }
    return alone && PHRASE.matcher(first).matches() ? "a footer" : "";
  }

  private static boolean startsNumber(int c) {
    return (c >= '0' && c <= '9') || c == '-';
  }
}
