package dev.refract.format.csv;

import dev.refract.format.BrokenInputException;
import dev.refract.format.InputWindow;
import dev.refract.format.TextOptions;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Detects a file's syntax from its first rows, as far as the options leave it open. */
final class SyntaxFinder {
  static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

  private final CsvInput settings;
  private final Set<String> schemaKeys;
  private final List<Sample> samples = new ArrayList<>();

  /** Samples the file with each separator that it may have. */
  SyntaxFinder(InputWindow window, CsvInput settings) throws IOException {
    this.settings = settings;
    RecordSchema declared = settings.declared();
    schemaKeys = declared == null ? Set.of() : Binder.keysOf(declared);
    Syntax own = settings.schemaDialect().syntax();
    String known = settings.separator();
    samples.add(sample(window, known != null ? known : own.separator(), own));
    for (String other : USUAL_SEPARATORS) {
      if (known == null && !other.equals(own.separator()) && mayBeat(samples.get(0), other)) {
        samples.add(sample(window, other, own));
      }
    }
  }

  /** A separator that the rows lack cannot beat one that divides them, and so needs no sample. */
  private boolean mayBeat(Sample first, String separator) {
    return first.firstCells().size() < 2
        || (settings.declared() != null && schemaFit(first) == 0)
        || first.rows().stream()
            .anyMatch(row -> !row.wellFormed() || row.text().contains(separator));
  }

  /**
   * Tries the quote and row end that the schema writes, since its own output must read back. If the
   * file does not show them, the usual ones are taken.
   */
  private Sample sample(InputWindow window, String separator, Syntax own) throws IOException {
    Quoting quoting = Quoting.of(settings.quote().orElse(own.quoting().quote()));
    String comment = settings.options().get(TextOptions.COMMENT).orElse("");
    Sample sample = sample(window, new Syntax(separator, quoting, own.customEnd(), comment, false));
    if (!own.customEnd().isEmpty()
        && (sample.rows().isEmpty() || !sample.rows().get(0).hasCustomEnd())) {
      sample = sample(window, new Syntax(separator, quoting, "", comment, false));
    }
    if (quoting.quote() == '"' || settings.quote().isPresent() || sample.hasQuotes()) {
      return sample;
    }
    Syntax syntax = sample.syntax();
    Sample usual = sample(window, syntax.with(Quoting.USUAL.suspecting(quoting.quote())));
    return settings.hasHeader() && usual.hasQuotes()
        ? usual
        : sample.with(syntax.with(syntax.quoting().suspecting('"')));
  }

  private Sample sample(InputWindow window, Syntax syntax) throws IOException {
    Optional<Integer> escape = settings.escape();
    return escape.isPresent()
        ? EscapeStyle.sample(window, syntax, escape.get(), settings.quote().isPresent())
        : Sample.of(window, syntax);
  }

  /** Whether a file's first bytes are plain names, and under them a row of as many cells. */
  static boolean looksLikeTable(byte[] head) {
    for (String separator : USUAL_SEPARATORS) {
      Row row = new Row(Syntax.of(separator, Quoting.USUAL));
      boolean whole = row.scan(head, 0, head.length, false);
      List<String> names = SampleRow.of(row).texts().stream().map(Header::trim).toList();
      if (whole
          && names.size() > 1
          && names.stream().allMatch(name -> name.matches("\"?\\p{L}[^\\p{Cntrl}:={<\\[]*"))) {
        row.scan(head, row.next(), head.length, false);
        if (row.size() == names.size()) {
          return true;
        }
      }
    }
    return false;
  }

  List<Sample> samples() {
    return samples;
  }

  /**
   * The sample whose separator fits best.
   *
   * @param line the line at which the samples start
   */
  Sample best(long offset, long line) {
    Comparator<Sample> fit = Comparator.comparing(this::fit, Arrays::compare);
    List<Sample> ranked = samples.stream().sorted(fit.reversed()).toList();
    Sample best = ranked.get(0);
    if (ranked.size() > 1
        && fit.compare(best, ranked.get(1)) == 0
        && schemaFit(best) == 0
        && agreeingRows(best) > 0) {
      String one = best.syntax().separatorName();
      String other = ranked.get(1).syntax().separatorName();
      throw new BrokenInputException(
          offset,
          line,
          "the separator could be " + one + " or " + other,
          "name it with --input-separator " + one + " or --input-separator " + other);
    }
    boolean padded =
        settings.separator() == null
            && settings.hasHeader()
            && !best.rows().isEmpty()
            && best.rows().get(0).spaced()
            && best.rows().stream().noneMatch(SampleRow::lacksPadding);
    return padded ? best.with(best.syntax().withPadding()) : best;
  }

  /** Scores for a separator, the most important first. */
  private int[] fit(Sample sample) {
    if (sample.rows().isEmpty()) {
      // The separator accounts for all that the file holds.
      return new int[] {Integer.MAX_VALUE};
    }
    int schemaFit = schemaFit(sample);
    if (schemaFit > 0 && !settings.hasHeader()) {
      return new int[] {schemaFit};
    }
    int width = sample.firstCells().size();
    SampleRow first = sample.rows().get(0);
    // Under the wrong separator, a quoted name has its quotes in the middle of a cell.
    boolean looseQuotes = first.unquotedTexts().stream().anyMatch(cell -> cell.contains("\""));
    return new int[] {
      schemaFit,
      first.wellFormed() && width > 1 ? 1 : 0,
      looseQuotes ? 0 : 1,
      agreeingRows(sample),
      first.wellFormed() ? width : 0
    };
  }

  /** The schema's names in the header or, with none, the rows that have the schema's width. */
  int schemaFit(Sample sample) {
    if (settings.declared() == null) {
      return 0;
    }
    if (settings.hasHeader()) {
      return namesIn(sample.firstCells());
    }
    int width = settings.schemaColumns().size();
    // Any separator that the file lacks would give one column.
    return width > 1 || sample.equals(samples.get(0)) ? sample.countOfWidth(width, 0) : 0;
  }

  /** How many of the schema's names a row holds. */
  int namesIn(List<String> cells) {
    return (int) cells.stream().map(Header::key).filter(schemaKeys::contains).distinct().count();
  }

  /** How many names the schema has for columns. */
  int schemaNames() {
    return schemaKeys.size();
  }

  private static int agreeingRows(Sample sample) {
    int width = sample.firstCells().size();
    long trailing = sample.from(1).stream().filter(row -> row.hasOnlyNullsPast(width)).count();
    return width > 1 ? sample.countOfWidth(width, 1) + (int) trailing : 0;
  }
}
