package dev.refract.pipelines;

import dev.refract.schemas.BadDataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text in aligned columns, with long cells cut short and nothing that a terminal would obey. */
final class Table {
  private static final String GAP = "  ";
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
    rows.add(Stream.of(cells).map(this::shown).toList());
  }

  /** The number of rows under the heading. */
  int size() {
    return rows.size() - (headed ? 1 : 0);
  }

  boolean isCut() {
    return cut;
  }

  private String shown(String text) {
    StringBuilder shown = new StringBuilder();
    int width = 0;
    int cutAt = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      String next = escaped(text.codePointAt(at));
      // Marks count here, or a pile of them would have no end.
      width += Math.max(1, widthOf(next));
      if (width > widest) {
        cut = true;
        return shown.substring(0, cutAt) + CUT;
      }
      shown.append(next);
      cutAt = width <= widest - CUT.length() ? shown.length() : cutAt;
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

  @Override
  public String toString() {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], widthOf(row.get(i))));
    }
    List<List<String>> lines = new ArrayList<>(rows);
    if (headed) {
      lines.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    }
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      String padded =
          IntStream.range(0, widths.length)
              .mapToObj(i -> line.get(i) + " ".repeat(widths[i] - widthOf(line.get(i))))
              .collect(Collectors.joining(GAP));
      text.append(padded.stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
