package dev.refract.schemas.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.scan.NumberText;
import dev.refract.schemas.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Widens shapes to cover the cells of a format that has no types, such as CSV. For one thread. */
public final class CellSurvey {
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final long POINTS = Words.repeat('.');
  private static final long PLUSES = Words.repeat('+');
  private static final long MINUSES = Words.repeat('-');

  private final NumberText number = new NumberText();
  private final TimeSurvey times = new TimeSurvey();

  /**
   * The shapes of the columns in one file's header. Names that differ only in letter case become
   * one field, unless some header has both.
   */
  public static List<Shape> columns(Shape record, List<String> names) {
    Map<String, Shape> byFoldedName = new HashMap<>();
    List<Shape> columns = new ArrayList<>();
    for (String name : names) {
      Shape column = record.member(name);
      column.add(Shape.HEADED);
      Shape twin = byFoldedName.put(name.toLowerCase(Locale.ROOT), column);
      if (twin != null) {
        twin.add(Shape.HAS_TWIN);
        column.add(Shape.HAS_TWIN);
      }
      columns.add(column);
    }
    return columns;
  }

  /** Leaves a column out of the schema if it turns out to hold nothing but nulls. */
  public static void dropIfEmpty(Shape column) {
    column.add(Shape.NAMELESS);
  }

  /** Takes in a cell that is not null. It is a number or a boolean only as JSON would write one. */
  public void add(Shape column, byte[] cell, int from, int to) {
    if (column.has(Shape.WORDS | Shape.NUMBER)) {
      return;
    }
    column.add(Shape.UNTYPED);
    if (startsAsJsonNumber(cell, from, to) && number.scan(cell, from, to)) {
      column.addNumber(number, cell, from, to);
      if (number.hasExponent() && Words.indexOfAny(cell, from, to, POINTS, PLUSES, MINUSES) == to) {
        column.add(Shape.CODE);
      }
    } else if (Arrays.equals(cell, from, to, TRUE, 0, TRUE.length)
        || Arrays.equals(cell, from, to, FALSE, 0, FALSE.length)) {
      column.add(Shape.BOOLEAN);
    } else {
      column.add(column.has(Shape.WORDS) || !hasDecimalComma(cell, from, to) ? Shape.WORDS : 0);
      column.addText(times.flagsOf(column, cell, from, to), cell, from, to);
    }
  }

  /** Takes in a cell that is text, whatever it looks like. */
  public void addText(Shape column, byte[] cell, int from, int to) {
    column.addText(
        Shape.UNTYPED | Shape.WORDS | times.flagsOf(column, cell, from, to), cell, from, to);
  }

  private boolean hasDecimalComma(byte[] cell, int from, int to) {
    int comma = Words.indexOf(cell, from, to, ',');
    return isDigit(cell, comma + 1, to)
        && number.scan(cell, from, comma)
        && number.scan(cell, comma + 1, to);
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
