package dev.refract.format.csv;

import dev.refract.format.FormatOptions;
import dev.refract.format.NullMarkers;
import dev.refract.format.TextOptions;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks that a well-formed row is a record of its file, and marks its null cells. */
final class RowChecker {
  private final FileHead head;
  private final int leastCells;
  private final int namedWidth;
  private final int width;
  private final int mostCells;
  private final NullMarkers nulls;
  private final boolean emptyIsText;
  private final boolean skipsEmptyRows;
  private final @Nullable NonRecordRows nonRecords;

  RowChecker(FileHead head) {
    this.head = head;
    FormatOptions options = head.settings().options();
    namedWidth = head.header().namedWidth();
    boolean padsShortRows = options.get(CsvOptions.ON_SHORT_ROW).equals(Optional.of("null"));
    leastCells = padsShortRows ? 1 : namedWidth;
    width = head.header().width();
    mostCells = withTrailingSeparators(width, head.body());
    List<String> nullTexts = head.settings().nullTexts();
    nulls = new NullMarkers(nullTexts);
    // A database dump writes null as \N and has no quotes, so its empty cell is the empty string.
    emptyIsText =
        nullTexts.contains("\\N")
            && (head.syntax().hasDumpSeparator()
                || head.syntax().quoting().quote() == Quoting.NONE);
    skipsEmptyRows = !options.get(CsvOptions.KEEP_EMPTY_ROWS).orElse(false) && !emptyIsText;
    boolean allAreRecords = options.get(TextOptions.SKIP_LAST_LINES).equals(Optional.of(0));
    nonRecords =
        allAreRecords
            ? null
            : NonRecordRows.forSample(head.body(), head.header())
                .filter(found -> !isDeclaredString(found.column()))
                .orElse(null);
  }

  private boolean isDeclaredString(int cell) {
    boolean byName = head.settings().hasHeader();
    String name = Header.key(head.header().names().get(cell));
    return head.settings().schemaColumns().stream()
        .skip(byName ? 0 : cell)
        .filter(column -> !byName || Header.key(column.name()).equals(name))
        .limit(1)
        .anyMatch(column -> column.field().type().kind() == Kind.STRING);
  }

  /**
   * The width of rows that end in separators which the header lacks. The first row and at least
   * half of the sample must have them. In an odd row, a value may instead hold an unquoted
   * separator.
   */
  private static int withTrailingSeparators(int width, List<SampleRow> rows) {
    List<SampleRow> trailing = rows.stream().filter(row -> row.hasOnlyNullsPast(width)).toList();
    return !trailing.isEmpty()
            && trailing.get(0).equals(rows.get(0))
            && trailing.size() * 2 >= rows.size()
        ? trailing.get(0).width()
        : width;
  }

  /** Whether a row is nothing but separators, and so is skipped. */
  boolean isEmpty(Row row) {
    return skipsEmptyRows && row.isNull(0) && row.size() > 1 && row.isNullFrom(1);
  }

  /** Throws a {@link BadDataException} if the row is no record. */
  void check(Row row) {
    int size = row.size();
    if (size < leastCells || (size > width && (size > mostCells || !row.isNullFrom(width)))) {
      throw RaggedRows.error(row, head);
    }
    if (!nulls.isEmpty()) {
      row.markNulls(nulls, emptyIsText);
    }
    if (nonRecords != null && size >= namedWidth) {
      nonRecords.refuse(row);
    }
  }
}
