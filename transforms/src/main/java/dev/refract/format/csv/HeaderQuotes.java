package dev.refract.format.csv;

import java.util.List;
import java.util.Locale;

/** Tells which names must be quoted, beyond what the grammar asks, to read back as they are. */
final class HeaderQuotes {
  private HeaderQuotes() {}

  static boolean isNeeded(String name, List<String> names, String separator) {
    return !name.equals(Header.trim(name))
        || name.toLowerCase(Locale.ROOT).startsWith("sep=")
        || NamesOrValues.couldPassForValue(name, names)
        || looksDivided(name, names.size() == 1, separator);
  }

  /** Whether a reader might find a separator in the name, or one that starts or ends in it. */
  private static boolean looksDivided(String name, boolean alone, String separator) {
    String ends = name.isEmpty() ? "" : "" + name.charAt(0) + name.charAt(name.length() - 1);
    return (alone ? name : ends).chars().anyMatch(c -> UnusualSeparators.MARKS.indexOf(c) >= 0)
        || (!separator.equals("\t")
            && SyntaxFinder.USUAL_SEPARATORS.stream().anyMatch(name::contains));
  }
}
