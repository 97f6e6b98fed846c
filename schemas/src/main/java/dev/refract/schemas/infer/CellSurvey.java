package dev.refract.schemas.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Type;
import dev.refract.schemas.scan.NumberText;
import dev.refract.schemas.text.Words;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Widens shapes to cover the cells of a format that has no types, such as CSV. For one thread. */
public final class CellSurvey {
  private static final byte[][] BOOLEANS =
      Stream.of("true", "false", "TRUE", "FALSE", "True", "False")
          .map(word -> word.getBytes(UTF_8))
          .toArray(byte[][]::new);
  private static final long POINTS = Words.repeat('.');
  private static final long PLUSES = Words.repeat('+');
  private static final long MINUSES = Words.repeat('-');

  private final NumberText number = new NumberText();
  private final TextSurvey text = new TextSurvey();
  private final @Nullable ByteBuilder withPoint;

  /**
   * @param decimalComma whether numbers have a comma in place of the point
   */
  public CellSurvey(boolean decimalComma) {
    withPoint = decimalComma ? new ByteBuilder() : null;
  }

  /**
   * The shapes of the columns in one file's header. Names that differ only in letter case become
   * one field, unless some header has both.
   */
  public static List<Shape> columns(Shape record, List<String> names) {
    if (names.size() > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    }
    Map<String, Shape> byFoldedName = new HashMap<>();
    List<Shape> columns = new ArrayList<>();
    for (String name : names) {
      Shape column = record.member(name);
      column.add(Shape.IN_HEADER);
      Shape variant = byFoldedName.put(name.toLowerCase(Locale.ROOT), column);
      if (variant != null) {
        variant.add(Shape.HAS_CASE_VARIANT);
        column.add(Shape.HAS_CASE_VARIANT);
      }
      columns.add(column);
    }
    return columns;
  }

  /** Leaves a column out of the schema if it turns out to hold nothing but nulls. */
  public static void dropIfEmpty(Shape column) {
    column.add(Shape.DROP_IF_EMPTY);
  }

  /**
   * The type of a column of these cells, none of them null. Unlike in a file's own columns, ISO
   * dates are dates.
   */
  public static Type typeOf(Collection<String> cells) {
    if (!cells.isEmpty() && cells.stream().allMatch(CellSurvey::isIsoDate)) {
      return Type.of(Kind.LOCAL_DATE);
    }
    CellSurvey survey = new CellSurvey(false);
    Shape column = new Shape();
    for (String cell : cells) {
      byte[] bytes = cell.getBytes(UTF_8);
      survey.add(column, bytes, 0, bytes.length);
    }
    return InferredFields.typeOf(column);
  }

  private static boolean isIsoDate(String cell) {
    try {
      return LocalDate.parse(cell).toString().equals(cell);
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  /** Takes in a cell that is not null. It is a number only as JSON would write one. */
  public void add(Shape column, byte[] cell, int from, int to) {
    if (column.hasNumbers() && column.text.isFreeText()) {
      return;
    }
    column.add(Shape.UNTYPED);
    boolean isNumber =
        withPoint == null
            ? addIfNumber(column, cell, from, to)
            : NumberText.withDecimalPoint(cell, from, to, withPoint.clear())
                && addIfNumber(column, withPoint.array(), 0, withPoint.length());
    if (isNumber) {
      return;
    }
    if (isBoolean(cell, from, to)) {
      column.add(Shape.BOOLEAN);
    } else {
      column.add(Shape.STRING);
      text.add(column.text, cell, from, to);
    }
  }

  private boolean addIfNumber(Shape column, byte[] cell, int from, int to) {
    if (!startsAsJsonNumber(cell, from, to) || !number.scan(cell, from, to)) {
      return false;
    }
    column.numbers.add(number);
    if (number.hasExponent() && Words.indexOfAny(cell, from, to, POINTS, PLUSES, MINUSES) == to) {
      column.add(Shape.MAYBE_CODE);
    }
    return true;
  }

  private static boolean isBoolean(byte[] cell, int from, int to) {
    if (to - from != "true".length() && to - from != "false".length()) {
      return false;
    }
    for (byte[] word : BOOLEANS) {
      if (cell[from] == word[0] && Arrays.equals(cell, from, to, word, 0, word.length)) {
        return true;
      }
    }
    return false;
  }

  /** Rules out what the scanner would take but JSON does not: +1, 007, .5 and 5. */
  private static boolean startsAsJsonNumber(byte[] cell, int from, int to) {
    int first = from < to && cell[from] == '-' ? from + 1 : from;
    int i = first;
    while (isDigit(cell, i, to)) {
      i++;
    }
    return i > first
        && (cell[first] != '0' || i == first + 1)
        && (i == to || cell[i] != '.' || isDigit(cell, i + 1, to));
  }

  private static boolean isDigit(byte[] cell, int index, int to) {
    return index < to && cell[index] >= '0' && cell[index] <= '9';
  }
}
