package dev.refract.schemas;

/** Sizes past which input is refused. */
public final class Limits {
  /** The default for {@code --max-record-size}. */
  public static final int RECORD_BYTES = 64 << 20;

  public static final int NESTING = 500;
  public static final int COLUMNS = 10_000;

  /** The digits of a Decimal written out in full; arithmetic on more takes quadratic time. */
  public static final int DECIMAL_DIGITS = 1000;

  private Limits() {}

  /** What a formatter throws for records that would pass {@link #COLUMNS}. */
  public static FailedRunException tooManyColumns() {
    return new FailedRunException(
        "the records have more than the limit of "
            + COLUMNS
            + " columns; give a --schema that picks some");
  }
}
