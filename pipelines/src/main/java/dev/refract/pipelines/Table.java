package dev.refract.pipelines;

import dev.refract.schemas.BadDataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text in aligned columns, with long cells cut short and control characters escaped. */
final class Table {
  private static final String GAP = "  ";
  private static final int NARROWEST = 8;
  private static final String CUT = "...";

  /** The commonest characters that a terminal draws two columns wide. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF\\uFF01-\\uFF60"
              + "\\x{1F300}-\\x{1FAFF}\\x{20000}-\\x{3FFFD}]");

  private final int widest;
  private final List<List<String>> rows = new ArrayList<>();
  private boolean headed;
  private boolean cut;

  Table(int widest) {
    this.widest = widest;
  }

  static Table headed(int widest, List<String> heading) {
    Table table = new Table(widest);
    table.add(heading.toArray(String[]::new));
    table.headed = true;
    return table;
  }

  void add(String... cells) {
    rows.add(Stream.of(cells).map(cell -> fit(cell, widest)).toList());
  }

  /** The number of rows under the heading. */
  int size() {
    return rows.size() - (headed ? 1 : 0);
  }

  boolean isCut() {
    return cut;
  }

  /** Escapes a cell's text, and cuts it short if it is wider than the limit. */
  private String fit(String text, int limit) {
    StringBuilder shown = new StringBuilder();
    int width = 0;
    int cutAt = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      String next = escaped(text.codePointAt(at));
      // Combining marks count as 1 here, or a long run of them would never be cut.
      width += Math.max(1, widthOf(next));
      if (width > limit) {
        cut = true;
        return shown.substring(0, cutAt) + CUT;
      }
      shown.append(next);
      cutAt = width <= limit - CUT.length() ? shown.length() : cutAt;
    }
    return shown.toString();
  }

  private static String escaped(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL -> BadDataException.printable(Character.toString(point));
      // These can reverse or break a line.
      case Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
          String.format(Locale.ROOT, "\\u%04x", point);
      default -> Character.toString(point);
    };
  }

  private static int widthOf(String text) {
    return text.codePoints().map(Table::widthOf).sum();
  }

  private static int widthOf(int point) {
    if (Character.getType(point) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return point > 0xFF && WIDE.matcher(Character.toString(point)).matches() ? 2 : 1;
  }

  /** A table for each row, which has the heading down its first column. */
  List<Table> transposeRows() {
    List<Table> tables = new ArrayList<>();
    for (int row = 1; row < rows.size(); row++) {
      Table table = headed(widest, List.of("record " + row, "value"));
      for (int i = 0; i < rows.get(0).size(); i++) {
        table.add(rows.get(0).get(i), rows.get(row).get(i));
      }
      tables.add(table);
    }
    return tables;
  }

  int width() {
    return lineWidth(columnWidths());
  }

  private static int lineWidth(int[] columns) {
    return Arrays.stream(columns).sum() + GAP.length() * (columns.length - 1);
  }

  private int[] columnWidths() {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], widthOf(row.get(i))));
    }
    return widths;
  }

  /** Prints the table, cutting its widest columns short until it fits a width. */
  String print(int room) {
    int[] widths = columnWidthsWithin(room);
    List<String> lines = new ArrayList<>(rows.stream().map(row -> line(row, widths)).toList());
    if (headed) {
      lines.add(1, line(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths));
    }
    return String.join("", lines);
  }

  private int[] columnWidthsWithin(int room) {
    int[] widths = columnWidths();
    for (int most = Arrays.stream(widths).max().orElse(0);
        lineWidth(widths) > room && most > NARROWEST;
        most--) {
      int limit = most - 1;
      Arrays.setAll(widths, i -> Math.min(widths[i], limit));
    }
    return widths;
  }

  private String line(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner(GAP);
    for (int i = 0; i < widths.length; i++) {
      String cell = widthOf(cells.get(i)) > widths[i] ? fit(cells.get(i), widths[i]) : cells.get(i);
      line.add(cell + " ".repeat(widths[i] - widthOf(cell)));
    }
    return line.toString().stripTrailing() + "\n";
  }
}
