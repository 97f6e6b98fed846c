package dev.refract.format.csv;

import dev.refract.format.InputWindow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A file's first rows as one syntax reads them, without comments and rows that hold nothing. */
record Sample(Syntax syntax, List<SampleRow> rows) {
  private static final int ROWS = 40;
  private static final int BYTES = 1 << 20;

  /** Looks on from the window's position, and consumes nothing. */
  static Sample of(InputWindow window, Syntax syntax) throws IOException {
    List<SampleRow> rows = new ArrayList<>();
    Row row = new Row(syntax);
    int distance = 0;
    int line = 1;
    boolean more = true;
    while (rows.size() < ROWS && (more || window.position() + distance < window.limit())) {
      if (!row.scan(window.bytes(), window.position() + distance, window.limit(), false) && more) {
        if (!rows.isEmpty() && window.limit() - window.position() >= BYTES) {
          break;
        }
        more = window.fill();
        continue;
      }
      SampleRow copy = SampleRow.of(row, line, distance);
      if (!row.isComment() && (row.isUnclosed() || !copy.isEmpty())) {
        rows.add(copy);
      }
      line += row.lines();
      distance = row.next() - window.position();
    }
    return new Sample(syntax, rows);
  }

  Sample with(Syntax other) {
    return new Sample(other, rows);
  }

  List<String> firstCells() {
    return rows.isEmpty() ? List.of() : rows.get(0).texts();
  }

  /** The rows from an index on. */
  List<SampleRow> from(int index) {
    return rows.subList(Math.min(index, rows.size()), rows.size());
  }

  boolean hasQuotes() {
    return rows.stream().anyMatch(SampleRow::hasQuotes);
  }

  /** How many of the rows from an index on are well-formed and have a number of cells. */
  int countOfWidth(int width, int from) {
    return (int)
        from(from).stream().filter(row -> row.wellFormed() && row.width() == width).count();
  }

  /** The commonest number of cells; of equals, the earliest. */
  int usualWidth() {
    return rows.stream()
        .map(SampleRow::width)
        .max(Comparator.comparingInt(width -> countOfWidth(width, 0)))
        .orElse(1);
  }
}
