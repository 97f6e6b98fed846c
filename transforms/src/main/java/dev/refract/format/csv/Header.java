package dev.refract.format.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A file's columns.
 *
 * @param written the header's cells, trimmed unless quoted; empty ones where there is no header
 * @param names a distinct name for each column
 */
record Header(List<String> written, List<String> names) {
  private static final Pattern DATA = Pattern.compile("(?is)[-+]?\\d.*|true|false|");

  /**
   * A column with no name is named by its position, as column_3. A repeated name becomes NAME_2. A
   * quoted name keeps its spaces, and may be empty.
   */
  static Header of(SampleRow row) {
    List<SampleRow.Cell> cells = row.cells();
    List<String> written =
        cells.stream().map(cell -> cell.quoted() ? cell.text() : trim(cell.text())).toList();
    Set<String> reserved = written.stream().map(Header::key).collect(Collectors.toSet());
    // R quotes every name, and writes "" above its row numbers.
    boolean quotesAll = row.quotesEverything();
    Set<String> taken = new HashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String cell : written) {
      boolean nameless =
          cell.isEmpty() && (!cells.get(names.size()).quoted() || quotesAll || taken.contains(""));
      String base = nameless ? nameAt(names.size() + 1) : cell;
      String name = base;
      while ((!name.equals(cell) && reserved.contains(key(name))) || !taken.add(name)) {
        name = base + "_" + (repeats.merge(base, 1, Integer::sum) + 1);
      }
      names.add(name);
    }
    return new Header(written, names);
  }

  static Header numbered(int width) {
    return new Header(
        Collections.nCopies(width, ""),
        IntStream.rangeClosed(1, width).mapToObj(Header::nameAt).toList());
  }

  private static String nameAt(int position) {
    return "column_" + position;
  }

  int width() {
    return names.size();
  }

  /** The width without the nameless columns that a spreadsheet leaves at the end. */
  int namedWidth() {
    int width = width();
    while (width > 0 && written.get(width - 1).isEmpty() && !names.get(width - 1).isEmpty()) {
      width--;
    }
    return width == 0 ? width() : width;
  }

  /** A name as it is compared: trimmed, and in lower case. */
  static String key(String name) {
    return trim(name).toLowerCase(Locale.ROOT);
  }

  static String trim(String name) {
    int from = 0;
    int to = name.length();
    while (from < to && isSpace(name.charAt(from))) {
      from++;
    }
    while (to > from && isSpace(name.charAt(to - 1))) {
      to--;
    }
    return name.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }

  /** Whether a cell is unlike a column's name: a number, a date, a boolean or nothing. */
  static boolean looksLikeData(String cell) {
    return DATA.matcher(cell.strip()).matches();
  }
}
