package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Operators and functions of numbers. Whole numbers are computed as Long. */
final class Arithmetic {
  /** One operation, for each of the three kinds of number. */
  record Operator(LongBinaryOperator whole, Term.Binary decimal, DoubleBinaryOperator approximate) {
    /** Compiles it for a type of result. No operand may be a Float. */
    Term.Binary forResult(Type type) {
      if (type.kind() == Kind.LONG) {
        return (a, b, result) -> {
          try {
            result.setLong(whole.applyAsLong(a.getLong(), b.getLong()));
          } catch (ArithmeticException e) {
            throw overflow(type);
          }
        };
      }
      if (type.kind() == Kind.DECIMAL) {
        return (a, b, result) -> {
          decimal.apply(a, b, result);
          Decimals.fit(result);
        };
      }
      WrittenDigits digits = new WrittenDigits();
      return (a, b, result) -> {
        if (!digits.apply(decimal, a, b, result)) {
          applyToDoubles(approximate, a, b, result);
        }
      };
    }
  }

  static final Operator ADD =
      new Operator(Math::addExact, (a, b, sum) -> Decimals.add(a, 1, b, sum), Double::sum);
  private static final Operator SUBTRACT =
      new Operator(
          Math::subtractExact, (a, b, rest) -> Decimals.add(a, -1, b, rest), (a, b) -> a - b);
  private static final Operator MULTIPLY =
      new Operator(Math::multiplyExact, Decimals::multiply, (a, b) -> a * b);
  private static final Operator REMAINDER =
      new Operator((a, b) -> a % b, Decimals::remainder, (a, b) -> a % b);

  private Arithmetic() {}

  static Term add(Arguments args) {
    return args.anyIs(Family.TIME) ? Times.addDays(args) : sum(ADD, args);
  }

  static Term subtract(Arguments args) {
    return args.anyIs(Family.TIME) ? Times.subtract(args) : sum(SUBTRACT, args);
  }

  private static Term sum(Operator operator, Arguments args) {
    Term a = args.number(0);
    Term b = args.number(1);
    Type type = Types.wider(a.type(), b.type(), 1);
    return a.combine(b, type, operator.forResult(type));
  }

  static Term multiply(Arguments args) {
    Term a = args.number(0);
    Term b = args.number(1);
    Type type = Types.wider(a.type(), b.type(), 0);
    if (type.precision() > 0) {
      int wholeDigits = Types.wholeDigits(a.type()) + Types.wholeDigits(b.type());
      int scale = a.type().scale() + b.type().scale();
      // In 38 digits, the product of two Decimal(38,18) would overflow at 100.
      boolean cramped =
          scale > Types.MAX_PRECISION / 2 && wholeDigits + scale > Types.MAX_PRECISION;
      type = cramped ? Types.DECIMAL : Types.decimal(wholeDigits, scale);
    }
    return a.combine(b, type, MULTIPLY.forResult(type));
  }

  static Term divide(Arguments args) {
    return args.number(0)
        .combine(
            args.number(1),
            Types.DOUBLE,
            (a, b, result) -> applyToDoubles((x, y) -> x / y, a, divisor(b), result));
  }

  static Term remainder(Arguments args) {
    Term a = args.number(0);
    Term b = args.number(1);
    Type type = Types.wider(a.type(), b.type(), 0);
    Term.Binary remainder = REMAINDER.forResult(type);
    return a.combine(b, type, (x, y, result) -> remainder.apply(x, divisor(y), result));
  }

  static Term negate(Arguments args) {
    return unary(args.number(0), Math::negateExact, Decimals::negate, x -> -x);
  }

  static Term abs(Arguments args) {

    return unary(args.number(0), Math::absExact, Decimals::abs, Math::abs);
  }

  static Term round(Arguments args) {
    Term number = args.number(0);
    int digits =
        args.size() == 1 ? 0 : args.constantInt(1, -Types.MAX_PRECISION, Types.MAX_PRECISION - 1);
    Type from = number.type();
    int scale = Math.max(0, digits);
    Type type = Types.wider(from, from, 0);
    if (from.kind() == Kind.DECIMAL) {
      type =
          Types.isBounded(from)
              ? Types.decimal(Types.wholeDigits(from) + 1, Math.min(scale, from.scale()))
              : Types.decimal(Types.MAX_PRECISION, scale);
    }
    Value whole = new Value(Types.DECIMAL);
    return unary(
        number,
        type,
        x -> {
          whole.setDecimal(x, 0);
          Decimals.round(whole, digits, whole);
          return whole.isSmallDecimal() ? whole.getLong() : whole.getDecimal().longValueExact();
        },
        (a, result) -> Decimals.round(a, digits, result),
        x -> round(x, digits));
  }

  /** Half away from zero, after scaling in floating point as DuckDB does. */
  private static double round(double x, int digits) {
    double unit = Math.pow(10, Math.abs(digits));
    double scaled = Math.abs(digits < 0 ? x / unit : x * unit);
    double floor = Math.floor(scaled);
    double whole = scaled - floor >= 0.5 ? floor + 1 : floor;
    double rounded = Math.copySign(digits < 0 ? whole * unit : whole / unit, x);
    return Double.isFinite(rounded) ? rounded : x;
  }

  private static Term unary(
      Term operand, LongUnaryOperator whole, Term.Unary decimal, DoubleUnaryOperator approximate) {
    Type type = Types.wider(operand.type(), operand.type(), 0);
    return unary(operand, type, whole, decimal, approximate);
  }

  private static Term unary(
      Term operand,
      Type type,
      LongUnaryOperator whole,
      Term.Unary decimal,
      DoubleUnaryOperator approximate) {
    Term.Binary operator =
        new Operator(
                (a, b) -> whole.applyAsLong(a),
                (a, b, result) -> decimal.apply(a, result),
                (a, b) -> approximate.applyAsDouble(a))
            .forResult(type);
    return operand.map(type, (a, result) -> operator.apply(a, a, result));
  }

  /** Whether a number that is no Float is zero. A tiny decimal is not, though its double is. */
  static boolean isZero(Value number) {
    return number.kind() == Kind.DOUBLE ? number.getDouble() == 0 : Decimals.signum(number) == 0;
  }

  /** The nearest double to a number that is no Float. */
  static double toDouble(Value number) {
    return number.kind() == Kind.DOUBLE
        ? number.getDouble()
        : number.kind() == Kind.DECIMAL ? Decimals.toDouble(number) : (double) number.getLong();
  }

  private static void applyToDoubles(
      DoubleBinaryOperator operator, Value a, Value b, Value result) {
    double x = toDouble(a);
    double y = toDouble(b);
    result.setDouble(operator.applyAsDouble(x, y));
    if (Double.isInfinite(result.getDouble()) && Double.isFinite(x) && Double.isFinite(y)) {
      throw overflow(Types.DOUBLE);
    }
  }

  private static Value divisor(Value number) {
    if (toDouble(number) == 0) {
      throw BadDataException.badValue(
          "division by zero", "divide by nullif(x, 0), which gives null instead");
    }
    return number;
  }

  static BadDataException overflow(Type type) {
    return BadDataException.badValue(
        "overflow: the value is too large for a " + type,
        "fix the value, or CAST to a larger type, such as Decimal");
  }
}
