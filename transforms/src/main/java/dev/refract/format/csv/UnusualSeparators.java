package dev.refract.format.csv;

import dev.refract.format.InputWindow;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Notices a separator such as {@code ||} or Hive's, under which the columns would be misread. */
final class UnusualSeparators {
  /** What separators are made of. */
  static final String MARKS = ",;\t|\001~^:¦§";

  private static final Pattern RUN = Pattern.compile("[" + Pattern.quote(MARKS) + "]+");
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

  private UnusualSeparators() {}

  /** The syntax that divides a sample's rows better than its own does, if there is one. */
  static Optional<Syntax> find(InputWindow window, Sample sample) throws IOException {
    if (sample.rows().size() < 2) {
      return Optional.empty();
    }
    SampleRow first = sample.rows().get(0);
    Syntax own = sample.syntax();
    String run =
        RUN.matcher(QUOTED.matcher(first.text()).replaceAll("x"))
            .results()
            .map(MatchResult::group)
            .findFirst()
            .orElse(":");
    // A colon is part of a time, and a spreadsheet doubles its separator around an empty column.
    boolean plausible =
        !run.equals(":")
            && (first.width() == 1
                || (run.contains(own.separator()) && !run.matches("[,;\t]+|\001+|\\|")));
    if (!plausible || run.equals(own.separator())) {
      return Optional.empty();
    }
    Sample other =
        Sample.of(window, new Syntax(run, own.quoting(), own.customEnd(), own.comment(), false));
    int width = other.firstCells().size();
    return width > 1
            && other.rows().get(0).distinctValues() > 1
            && other.countOfWidth(width, 1) > 0
            && other.countOfWidth(width, 0) * 3 >= other.rows().size() * 2
        ? Optional.of(other.syntax())
        : Optional.empty();
  }
}
