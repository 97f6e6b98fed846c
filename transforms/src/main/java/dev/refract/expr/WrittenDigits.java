package dev.refract.expr;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.NumberText;
import dev.refract.schemas.text.TextWriter;

/**
 * Exact arithmetic for the Doubles of an inferred schema, which keep the text they were written in.
 * So 19.99 * 3 is 59.97 with no schema too. The result is again a Double with its digits. For one
 * thread.
 */
final class WrittenDigits {
  /** A longer number is likely a measurement, not an amount, so it is computed as a Double. */
  private static final int LONGEST = 17;

  private final NumberText text = new NumberText();
  private final Value left = new Value(Types.DECIMAL);
  private final Value right = new Value(Types.DECIMAL);
  private final Value exact = new Value(Types.DECIMAL);

  /** Applies an operation on decimals, or returns false if the digits are missing or too many. */
  boolean apply(Term.Binary operation, Value a, Value b, Value result) {
    if (!read(a, left) || !read(b, right)) {
      return false;
    }
    operation.apply(left, right, exact);
    if (!Decimals.isShort(exact)) {
      return false;
    }
    result.setDouble(Decimals.toDouble(exact));
    ByteBuilder digits = result.storage();
    TextWriter.write(exact, digits);
    result.setSource(digits.array(), 0, digits.length());
    return true;
  }

  private boolean read(Value number, Value decimal) {
    if (!Types.isApproximate(number.type())) {
      Decimals.copy(number, decimal);
      return true;
    }
    boolean written =
        number.hasSource()
            && number.length() <= LONGEST
            && text.scan(number.bytes(), number.offset(), number.offset() + number.length())
            && !text.hasExponent();
    if (written) {
      text.toDecimal(decimal);
    }
    return written;
  }
}
