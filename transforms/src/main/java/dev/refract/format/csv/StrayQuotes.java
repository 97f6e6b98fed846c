package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.NullMarkers;
import dev.refract.schemas.text.Words;
import java.util.List;

/**
 * Notices a quote that was meant as text. In a file that never quotes, the titles {@code "Open} and
 * {@code Vinyl 12"} make one valid cell of all the rows between them.
 */
final class StrayQuotes {
  private final Syntax syntax;
  private final int width;
  private final NullMarkers nulls;
  private final byte[] separator;
  private final boolean commas;
  private final boolean mayBeProse;
  private final Row scanned;

  StrayQuotes(Syntax syntax, int width, List<String> nullTexts) {
    this.syntax = syntax;
    this.width = width;
    nulls = new NullMarkers(nullTexts);
    scanned = new Row(syntax);
    separator = syntax.separator().getBytes(UTF_8);
    commas = syntax.separator().equals(",");
    mayBeProse = syntax.separator().matches("[,;]") && !syntax.padded();
  }

  /** Whether a row has one quoted cell, and each of its lines would be a full row without it. */
  boolean mayHideRows(Row row) {
    int cell = onlyQuotedCell(row);
    if (width == 1 || cell < 0 || row.lines() == 1) {
      return false;
    }
    byte[] text = row.bytes(cell);
    int end = row.end(cell);
    if (Words.indexOf(text, row.start(cell), end, syntax.quoting().quote()) < end) {
      return false;
    }
    int cells = cell + 1;
    int firstWidth = 0;
    boolean prose = mayBeProse;
    for (int at = row.start(cell); at < end; at++) {
      if (text[at] == '\n' || text[at] == '\r') {
        firstWidth = firstWidth == 0 ? cells : firstWidth;
        boolean emptyLine = text[at - 1] == '\n' || text[at - 1] == '\r';
        if (cells != firstWidth && !emptyLine) {
          return false;
        }
        cells = 1;
      } else if (text[at] == separator[0] && Words.startsWith(text, at, end, separator)) {
        cells++;
        at += separator.length - 1;
        prose &= text[at + 1] == ' ';
      }
    }
    return !prose && firstWidth >= width && cells + row.size() - cell - 1 == firstWidth;
  }

  private static int onlyQuotedCell(Row row) {
    int found = -1;
    for (int cell = 0; cell < row.kept(); cell++) {
      if (row.isQuoted(cell)) {
        if (found >= 0) {
          return -1;
        }
        found = cell;
      }
    }
    return found;
  }

  /**
   * Whether a row that {@link #mayHideRows} must be refused. Two lines of two cells between commas
   * are more often an address, so they are read. So is a row with no other value, in which a writer
   * had nothing else to quote.
   */
  boolean isTooDoubtful(Row row) {
    boolean holdsOther = row.size() < width;
    for (int cell = 0; cell < row.kept(); cell++) {
      holdsOther |=
          !row.isQuoted(cell)
              && !row.isNull(cell)
              && !nulls.matches(row.bytes(cell), row.start(cell), row.end(cell));
    }
    return holdsOther && (width > 2 || !commas || row.lines() > 2);
  }

  /** Whether a reader would refuse a row that was just written. */
  boolean wouldRefuse(byte[] bytes, int from, int to) {
    scanned.scan(bytes, from, to, false);
    return mayHideRows(scanned) && isTooDoubtful(scanned);
  }

  /** Whether a file's first rows show that its writer quotes cells. */
  boolean quotesAreMeant(Sample sample) {
    List<SampleRow> quoted = sample.rows().stream().filter(SampleRow::hasQuotes).toList();
    return (commas && quoted.size() > 1) || quoted.stream().anyMatch(this::quotesOnPurpose);
  }

  private boolean quotesOnPurpose(SampleRow sampled) {
    List<String> cells = sampled.quotedTexts();
    byte[] text = sampled.text().getBytes(UTF_8);
    scanned.scan(text, 0, text.length, false);
    return cells.size() > 1
        || (scanned.lines() > 1 && !mayHideRows(scanned))
        || (scanned.lines() == 1 && cells.get(0).contains(syntax.separator()))
        || cells.get(0).indexOf(syntax.quoting().quote()) >= 0;
  }
}
