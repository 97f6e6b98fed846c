package dev.refract.format.csv;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A copy of a row, for looking at where speed does not matter.
 *
 * @param text the row as written, or the start of a very long one
 * @param line its first line, counting from 1 where its sample starts
 * @param distance the bytes between the start of its sample and its own
 * @param wellFormed whether its quotes are in order
 * @param spaced whether a space follows any separator
 * @param hasCustomEnd whether it ends in {@link Syntax#customEnd}, not a line break
 */
record SampleRow(
    String text,
    List<SampleRow.Cell> cells,
    int line,
    int distance,
    boolean wellFormed,
    boolean spaced,
    boolean hasCustomEnd) {

  private static final Pattern WORDS = Pattern.compile("\\p{L}([\\p{L}\\d._ ]*\\w)?");

  record Cell(String text, boolean quoted) {
    boolean isNull() {
      return text.isEmpty() && !quoted;
    }
  }

  static SampleRow of(Row row) {
    return of(row, 1, 0);
  }

  static SampleRow of(Row row, int line, int distance) {
    return new SampleRow(
        row.asWritten(),
        IntStream.range(0, row.kept())
            .mapToObj(i -> new Cell(row.text(i), row.isQuoted(i)))
            .toList(),
        line,
        distance,
        !row.isUnclosed() && row.cellWithStrayText() < 0,
        row.isSpaced(),
        row.hasCustomEnd());
  }

  int width() {
    return cells.size();
  }

  /** A cell's text; empty if the row lacks it. */
  String cell(int index) {
    return index < width() ? cells.get(index).text() : "";
  }

  List<String> texts() {
    return cells.stream().map(Cell::text).toList();
  }

  /** Whether it has a quoted cell, and all its quotes are in order. */
  boolean hasQuotes() {
    return wellFormed && !quotedTexts().isEmpty();
  }

  List<String> quotedTexts() {
    return cells.stream().filter(Cell::quoted).map(Cell::text).toList();
  }

  List<String> unquotedTexts() {
    return cells.stream().filter(cell -> !cell.quoted()).map(Cell::text).toList();
  }

  /** Whether it comes from a writer that quotes all text, needed or not. */
  boolean quotesEverything() {
    return cells.stream().allMatch(Cell::quoted)
        && cells.stream()
            .anyMatch(
                cell ->
                    WORDS.matcher(cell.text()).matches() && !NamesOrValues.isValue(cell.text()));
  }

  /** Whether it has more cells than a header, but all of those are null. */
  boolean hasOnlyNullsPast(int width) {
    return width() > width && cells.stream().skip(width).allMatch(Cell::isNull);
  }

  /** How many different texts its cells hold, not counting blank ones. */
  long distinctValues() {
    return cells.stream().map(Cell::text).filter(text -> !text.isBlank()).distinct().count();
  }

  /** Whether it holds nothing that could be a column's name. */
  boolean isEmpty() {
    return cells.stream()
        .allMatch(
            cell -> cell.quoted() ? cell.text().isEmpty() && width() > 1 : cell.text().isBlank());
  }

  /** Whether unquoted text follows any separator with no space. */
  boolean lacksPadding() {
    return cells.stream()
        .skip(1)
        .anyMatch(cell -> !cell.quoted() && !cell.isNull() && !cell.text().startsWith(" "));
  }
}
