package dev.refract.schemas.infer;

import dev.refract.schemas.BadDataException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the text at one place in the records looks like: times, numbers as people write them, or
 * words.
 */
final class TextShape implements Serializable {
  private static final long serialVersionUID = 1;

  // The lowest flags are those of the notations.
  static final long ISO_TIME = 1 << 16;
  static final long NOT_ISO_TIME = 1 << 17;

  /** Numbers or times with their digits in different places, such as $9.50 and $10.50. */
  static final long UNEVEN = 1 << 18;

  /** Each word sets one of the upper 32 flags, by its hash, so that they count different words. */
  static final long FIRST_WORD_FLAG = 1L << 32;

  /** More different words than this are not just placeholders, such as N/A, among other values. */
  private static final int MOST_PLACEHOLDERS = 4;

  private static final long AMOUNTS =
      Notation.DECIMAL_COMMA.flag() | Notation.AMOUNT.flag() | Notation.NEGATIVE_AMOUNT.flag();
  private static final long TIMES = Notation.LARGEST_UNIT_FIRST.flag() | Notation.OTHER_TIME.flag();
  private static final long NUMBERS_OR_TIMES = AMOUNTS | TIMES | Notation.DIGITS.flag();
  private static final long OUT_OF_ORDER =
      UNEVEN | Notation.NEGATIVE_AMOUNT.flag() | Notation.OTHER_TIME.flag();

  private long seen;
  private long firstLayout;
  private @Nullable String first;
  private @Nullable String firstNotIsoTime;
  private @Nullable String firstNumberOrTime;
  private @Nullable String firstAmount;
  private @Nullable String firstWord;

  boolean has(long flags) {
    return (seen & flags) == flags;
  }

  private boolean hasAny(long flags) {
    return (seen & flags) != 0;
  }

  /** Whether this is ordinary text, whatever numbers or times may be among it. */
  boolean isFreeText() {
    return Long.bitCount(seen & -FIRST_WORD_FLAG) > MOST_PLACEHOLDERS;
  }

  /** Whether a number or time is laid out differently from the first. */
  boolean differsFrom(long layout) {
    return firstNumberOrTime != null && layout != firstLayout;
  }

  void add(long flags, long layout, byte[] text, int from, int to) {
    if (first == null || !has(flags)) {
      String example = BadDataException.excerpt(text, from, to - from);
      TextShape one = new TextShape();
      one.seen = flags;
      one.firstLayout = layout;
      one.first = example;
      one.firstNotIsoTime = one.has(NOT_ISO_TIME) ? example : null;
      one.firstNumberOrTime = one.hasAny(NUMBERS_OR_TIMES) ? example : null;
      one.firstAmount = one.hasAny(AMOUNTS) ? example : null;
      one.firstWord = one.has(Notation.WORDS.flag()) ? example : null;
      merge(one);
    }
  }

  void merge(TextShape later) {
    seen |=
        later.seen
            | (later.firstNumberOrTime != null && differsFrom(later.firstLayout) ? UNEVEN : 0);
    firstLayout = firstNumberOrTime != null ? firstLayout : later.firstLayout;
    first = first != null ? first : later.first;
    firstNotIsoTime = firstNotIsoTime != null ? firstNotIsoTime : later.firstNotIsoTime;
    firstNumberOrTime = firstNumberOrTime != null ? firstNumberOrTime : later.firstNumberOrTime;
    firstAmount = firstAmount != null ? firstAmount : later.firstAmount;
    firstWord = firstWord != null ? firstWord : later.firstWord;
  }

  /**
   * Says what the values are, if text order would be wrong for them.
   *
   * @param number a real number that was seen among the text, if any was
   * @param cells whether the text comes from a format that has no types
   */
  @Nullable String whyUnordered(@Nullable String number, boolean cells) {
    if (cells
        && (seen & (NUMBERS_OR_TIMES | Notation.WORDS.flag())) == Notation.DECIMAL_COMMA.flag()) {
      return "numbers and text, such as " + firstAmount + ", which is text without --decimal-comma";
    }
    if (number != null) {
      return "numbers and text, such as the number " + number + " and the text " + first;
    }
    if (has(ISO_TIME | NOT_ISO_TIME)) {
      return "times and other text, such as " + firstNotIsoTime;
    }
    return hasAny(OUT_OF_ORDER) && !isFreeText()
        ? (hasAny(TIMES) ? "dates or times" : "numbers")
            + " written as text, such as "
            + firstNumberOrTime
        : null;
  }

  /**
   * Says why a column that looks numeric or boolean stays text, and what to do about it.
   *
   * @param amongTyped whether other cells of the column are numbers or booleans
   */
  @Nullable String whyNotTyped(boolean amongTyped) {
    if (isFreeText() || hasAny(TIMES | ISO_TIME)) {
      return null;
    }
    if (firstAmount != null) {
      String comma =
          firstAmount.matches("\"-?\\d+,\\d+\"")
              ? "--decimal-comma, or "
              : firstAmount.matches(".*,\\d\\d?\\D*") ? "--decimal-comma and " : "";
      return "because of values such as "
          + firstAmount
          + "; to read them as numbers, give "
          + comma
          + "a --schema with the field's type and \"format\"";
    }
    return amongTyped && firstWord != null
        ? "because of "
            + firstWord
            + "; if that stands for no value, name it with --null, and if its row is no record, skip it with --skip-last-lines or --comment"
        : null;
  }
}
