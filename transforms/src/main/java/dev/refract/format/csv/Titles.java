package dev.refract.format.csv;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Notices when the first row is a title, with the header further down. */
final class Titles {
  private static final int MOST_TITLE_ROWS = 12;
  private static final Pattern COMMENT = Pattern.compile("(?s)#\\s*+\\p{L}.*");

  /**
   * A header that is not the first row of its sample.
   *
   * @param names how many of the schema's names it holds
   */
  record Found(Sample sample, int index, int names) {
    SampleRow header() {
      return sample.rows().get(index);
    }

    boolean isComment() {
      return sample.rows().get(0).text().startsWith("#");
    }

    /** Whether the rows above may be records. A value can happen to be one of the names. */
    boolean mayHoldRecords() {
      return sample.rows().subList(0, index).stream()
          .filter(row -> row.width() == header().width())
          .anyMatch(
              row ->
                  NamesOrValues.isRecord(row, sample.from(index + 1))
                      || (names == 1
                          && (row.width() == 1
                              ? !hasGap(sample, index)
                              : row.distinctValues() > 1)));
    }
  }

  private Titles() {}

  /** The row with the most of a schema's names, if the first row has far fewer. */
  static Optional<Found> aboveNames(SyntaxFinder finder, CsvInput settings) {
    int atTop =
        finder.samples().stream().mapToInt(one -> finder.namesIn(one.firstCells())).max().orElse(0);
    boolean userPlacedHeader = settings.skipLines().isPresent() || !settings.assumesHeader();
    if (atTop > 0 && (userPlacedHeader || 2 * atTop > finder.schemaNames())) {
      return Optional.empty();
    }
    return finder.samples().stream()
        .flatMap(
            sample ->
                IntStream.range(1, sample.rows().size())
                    .mapToObj(
                        i -> new Found(sample, i, finder.namesIn(sample.rows().get(i).texts()))))
        .filter(found -> found.names() >= Math.max(1, 2 * atTop))
        .max(Comparator.comparingInt(Found::names));
  }

  /** The row that heads a table, if it is not the first row of the sample that fits best. */
  static Optional<Found> aboveTable(Sample best, List<Sample> samples) {
    if (best.rows().isEmpty()) {
      return Optional.empty();
    }
    for (Sample sample : samples) {
      for (int i = 1; i < Math.min(sample.rows().size() - 1, MOST_TITLE_ROWS); i++) {
        if (couldBeHeader(sample, i)
            && (isWider(sample, i, best) || isFuller(sample, i) || isUnderComment(sample, i))) {
          return Optional.of(new Found(sample, i, 0));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean couldBeHeader(Sample sample, int index) {
    SampleRow row = sample.rows().get(index);
    int below = sample.rows().size() - index - 1;
    return row.wellFormed()
        && row.distinctValues() > 1
        && !Header.looksLikeData(row.cell(0))
        && sample.countOfWidth(row.width(), index + 1) * 4 >= below * 3;
  }

  /** Whether the first row has fewer cells than the table, as a typed title does. */
  private static boolean isWider(Sample sample, int index, Sample best) {
    SampleRow row = sample.rows().get(index);
    List<String> title = best.firstCells();
    if (title.size() > 1) {
      return best.countOfWidth(title.size(), 1) == 0
          && (row.width() > title.size() || sample.firstCells().size() == 1)
          && !row.hasOnlyNullsPast(title.size());
    }
    // One column of lists, such as a|b, has a word for a name, no gap under it and no numbers.
    return sample.syntax().separator().equals(best.syntax().separator())
        || !title.get(0).matches("[\\p{L}\\p{N}_.-]*")
        || hasGap(sample, index)
        || hasWordsAboveValues(sample, index);
  }

  /** Whether the first row is mostly empty cells, as a title that a spreadsheet saved is. */
  private static boolean isFuller(Sample sample, int index) {
    SampleRow title = sample.rows().get(0);
    SampleRow row = sample.rows().get(index);
    SampleRow.Cell last = title.cells().get(title.width() - 1);
    return title.width() == row.width()
        && last.text().isBlank()
        && (!last.quoted() || title.quotesEverything())
        && title.distinctValues() * 2 <= row.distinctValues()
        && row.texts().stream().filter(cell -> !cell.isBlank()).noneMatch(Header::looksLikeData);
  }

  /** A comment may hold as many separators as the header does. */
  private static boolean isUnderComment(Sample sample, int index) {
    return COMMENT.matcher(sample.rows().get(0).text()).matches()
        && sample.rows().subList(0, index).stream().allMatch(row -> row.text().startsWith("#"))
        && !sample.rows().get(index).text().startsWith("#")
        && hasWordsAboveValues(sample, index);
  }

  /** Whether a row is all words, and the next is not. */
  private static boolean hasWordsAboveValues(Sample sample, int index) {
    return sample.rows().get(index).texts().stream().noneMatch(Header::looksLikeData)
        && sample.rows().get(index + 1).texts().stream()
            .anyMatch(cell -> !cell.isBlank() && Header.looksLikeData(cell));
  }

  /** Whether an empty line lies between the first row and another. */
  private static boolean hasGap(Sample sample, int index) {
    return sample.rows().get(index).line() - sample.rows().get(0).line() > index;
  }
}
