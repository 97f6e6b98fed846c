package dev.refract.sort.key;

import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonValueReader;
import dev.refract.schemas.scan.NumberText;

/** Finds the boolean, number or string in a Json value, so that 9 comes before 10 there too. */
final class JsonScalar {
  private final JsonValueReader reader = new JsonValueReader();
  private final NumberText digits = new NumberText();
  private final Value flag = new Value(Type.of(Kind.BOOLEAN));
  private final Value number = new Value(Type.of(Kind.DECIMAL));
  private final Value string = new Value(Type.of(Kind.STRING));

  /** The typed value, or the one given if it is an object, an array or too long a number. */
  Value read(Value json) {
    byte[] text = json.bytes();
    int from = json.offset();
    int to = from + json.length();
    if (digits.scan(text, from, to) && digits.fitsDecimal()) {
      digits.toDecimal(number);
      number.setSource(text, from, to - from);
      return number;
    }
    Value scalar =
        switch (text[from]) {
          case 't', 'f' -> flag;
          case '"', 'n' -> string;
          default -> null;
        };
    if (scalar == null) {
      return json;
    }
    reader.read(text, from, to, scalar);
    return scalar;
  }
}
