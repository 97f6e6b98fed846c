package dev.refract.format.csv;

import dev.refract.format.NullMarkers;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a row of values from a row of names, by comparing it with the rows under it. */
final class NamesOrValues {
  private static final String WORD = "word";
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern DIGITS = Pattern.compile("\\d++");
  private static final Pattern LETTER = Pattern.compile("\\p{L}");
  private static final Pattern CODE = Pattern.compile("\\d{3}");
  private static final int LONGEST_VALUE = 200;

  /** Each pattern is one kind of value. See {@link #kindOf}. */
  private static final List<Pattern> QUANTITIES =
      List.of(
          Pattern.compile("(?i)[-+]?[.,]?\\d[\\d.,]*+(e[-+]?\\d+)?"),
          Pattern.compile("(?i)true|false"));

  private static final List<Pattern> ADDRESSES =
      List.of(
          Pattern.compile("[^@\\s]++@[^@\\s]+\\.\\w+"),
          Pattern.compile("\\w++://\\S+"),
          Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){4}\\p{XDigit}{8,}"));

  private NamesOrValues() {}

  /**
   * Whether a row looks like a record. Some cell must be the same kind of value as those under it,
   * and no word may stand above a column of numbers.
   */
  static boolean isRecord(SampleRow row, List<SampleRow> below) {
    if (row.texts().stream().noneMatch(NamesOrValues::isValue)) {
      return false;
    }
    boolean years = hasSeveralYears(row.texts());
    boolean alike = false;
    for (int i = 0; i < row.width(); i++) {
      int column = i;
      String cell = row.cell(i).strip();
      List<String> under =
          below.stream()
              .map(other -> other.cell(column).strip())
              .filter(NamesOrValues::isFilled)
              .toList();
      String kind = kindOf(cell);
      if (kind.equals(WORD)) {
        if (isFilled(cell)
            && !under.isEmpty()
            && under.stream().allMatch(NamesOrValues::isQuantity)) {
          return false;
        }
      } else if (years && isYear(cell)) {
        alike |= under.stream().anyMatch(NamesOrValues::isYear);
      } else if (!row.cells().get(i).quoted()
          || row.quotesEverything()
          || isNeedlesslyQuoted(below, i)) {
        alike |=
            below.isEmpty()
                ? isQuantity(cell)
                : under.stream().map(NamesOrValues::kindOf).anyMatch(kind::equals);
      }
    }
    return alike;
  }

  /**
   * Whether ordinary values under a name could make its row seem a record. That is not so of a code
   * such as Q2024, or of one year among several.
   */
  static boolean couldPassForValue(String name, List<String> names) {
    String cell = name.strip();
    return isValue(cell) && isQuantity(cell) && !(isYear(cell) && hasSeveralYears(names));
  }

  static boolean isValue(String cell) {
    return !kindOf(cell.strip()).equals(WORD);
  }

  /**
   * Whether a column has quotes that it does not need. If not, quotes in the first row mark a name.
   */
  private static boolean isNeedlesslyQuoted(List<SampleRow> rows, int column) {
    return rows.stream()
        .filter(row -> column < row.width())
        .map(row -> row.cells().get(column))
        .anyMatch(cell -> cell.quoted() && cell.text().matches("[\\w.:/@ +-]+"));
  }

  private static boolean hasSeveralYears(List<String> cells) {
    return cells.stream().map(String::strip).filter(NamesOrValues::isYear).distinct().count() > 1;
  }

  private static boolean isYear(String cell) {
    return YEAR.matcher(cell).matches();
  }

  private static boolean isFilled(String cell) {
    return !cell.isEmpty() && !NullMarkers.isUsual(cell);
  }

  /** Whether a cell is a number, a boolean, or something like a date that has no letters. */
  private static boolean isQuantity(String cell) {
    return QUANTITIES.stream().anyMatch(kind -> kind.matcher(cell).matches())
        || (DIGITS.matcher(cell).find() && !LETTER.matcher(cell).find());
  }

  /**
   * A key that is equal for values of one kind. A date's or a code's is its layout, such as 9-9-9.
   */
  private static String kindOf(String cell) {
    if (cell.length() > LONGEST_VALUE) {
      return WORD;
    }
    for (List<Pattern> kinds : List.of(QUANTITIES, ADDRESSES)) {
      for (Pattern kind : kinds) {
        if (kind.matcher(cell).matches()) {
          return kind.pattern();
        }
      }
    }
    return isQuantity(cell) || CODE.matcher(cell).find()
        ? DIGITS.matcher(cell).replaceAll("9")
        : WORD;
  }
}
