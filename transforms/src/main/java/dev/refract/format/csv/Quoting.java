package dev.refract.format.csv;

/**
 * How a file keeps separators and line breaks inside a cell. Each mark is an ASCII character, or
 * {@link #NONE}.
 *
 * @param escapesEverywhere whether the escape also works outside quotes, as in a database's dump.
 *     Spark escapes only inside them.
 * @param suspectedQuote a character that may be the file's real quote
 */
record Quoting(int quote, int escape, boolean escapesEverywhere, int suspectedQuote) {
  /** Equal to no byte. */
  static final int NONE = 256;

  static final Quoting USUAL = of('"');

  /** The letters that MySQL and Postgres put after an escape, and what each stands for. */
  static final String ESCAPED_LETTERS = "0bfnrtvZ";

  private static final String MEANINGS = "\0\b\f\n\r\t\013\032";

  static Quoting of(int quote) {
    return new Quoting(quote, NONE, false, NONE);
  }

  Quoting withEscape(int other, boolean everywhere) {
    return new Quoting(quote, other, everywhere, suspectedQuote);
  }

  Quoting suspecting(int other) {
    return new Quoting(quote, escape, escapesEverywhere, other);
  }

  /** What a byte after the escape stands for; {@link #NONE} if the two are ordinary text. */
  static int meaningOf(byte escaped) {
    if (escaped < 0 || !Character.isLetterOrDigit(escaped)) {
      return escaped;
    }
    int index = ESCAPED_LETTERS.indexOf(escaped);
    return index < 0 ? NONE : MEANINGS.charAt(index);
  }
}
