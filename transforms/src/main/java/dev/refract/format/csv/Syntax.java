package dev.refract.format.csv;

import java.util.stream.Collectors;

/**
 * How one file's rows are written.
 *
 * @param customEnd what ends a row besides a line break; usually empty
 * @param comment what starts a line that is no row; usually empty
 * @param padded whether a space after a separator belongs to the separator
 */
record Syntax(String separator, Quoting quoting, String customEnd, String comment, boolean padded) {
  /** Makes each line a row, whatever it holds. */
  static final Syntax LINES = of(",", Quoting.of(Quoting.NONE));

  static Syntax of(String separator, Quoting quoting) {
    return new Syntax(separator, quoting, "", "", false);
  }

  Syntax with(Quoting other) {
    return new Syntax(separator, other, customEnd, comment, padded);
  }

  Syntax withPadding() {
    return new Syntax(separator, quoting, customEnd, comment, true);
  }

  /** Whether the separator is one that databases choose so as to need no quotes. */
  boolean hasDumpSeparator() {
    return Character.isISOControl(separator.charAt(0));
  }

  /** The separator as {@code --input-separator} takes it in a shell. */
  String separatorName() {
    return separator.equals("\t")
        ? "tab"
        : separator
            .codePoints()
            .mapToObj(
                c -> Character.isISOControl(c) ? "\\%03o".formatted(c) : Character.toString(c))
            .collect(Collectors.joining("", "'", "'"));
  }
}
