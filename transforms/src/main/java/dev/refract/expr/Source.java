package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import java.io.Serializable;

/** The text that a user gave to an option, for pointing at a mistake in it. */
record Source(String option, String text) implements Serializable {
  static final int MAX_LENGTH = 100_000;
  static final int MAX_DEPTH = 100;

  private static final int CONTEXT = 35;

  /** A message with the text around a position, and a caret under it. */
  ConfigurationException mistake(int at, String message) {
    int from = Math.max(0, at - CONTEXT);
    int to = Math.min(text.length(), at + CONTEXT);
    String before = (from > 0 ? "..." : "") + shown(from, at);
    String after = shown(at, to) + (to < text.length() ? "..." : "");
    return new ConfigurationException(
        "%s, character %d: %s\n  %s%s\n  %s^"
            .formatted(
                option,
                at + 1,
                BadDataException.printable(message),
                before,
                after,
                " ".repeat(before.length())));
  }

  ConfigurationException tooDeep(int at) {
    return mistake(at, "the expression is nested deeper than the limit of " + MAX_DEPTH);
  }

  ConfigurationException needsSqlEngine(int at, String what) {
    return mistake(
        at,
        what
            + " is a job for a SQL engine such as DuckDB or Spark; Refract reshapes records one at"
            + " a time, or along a sorted group with row_number, lag, first_value and running_sum");
  }

  /** Adds this option's name to a bad record's reason. */
  BadDataException blame(BadDataException problem) {
    return new BadDataException(
        problem.error(), problem.reason() + ", in " + option, problem.resolution());
  }

  private String shown(int from, int to) {
    return BadDataException.printable(text.substring(from, to).replaceAll("\\s", " "));
  }
}
