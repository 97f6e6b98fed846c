package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.json.JsonValueReader;
import dev.refract.schemas.json.JsonWriter;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.TextWriter;

/**
 * Converts a term to a type. Most conversions write the value's standard text and read it as the
 * new type, so they refuse just what reading a file would.
 */
final class Casts {
  private Casts() {}

  static Term cast(Term term, Type type, Zone zone) {
    Type from = term.type();
    Family source = term.family();
    Family target = Family.of(type);
    boolean fromText = source == Family.TEXT || source == Family.DYNAMIC;
    if (source == Family.NULL) {
      return Term.nullOf(type);
    } else if (Types.areAlike(from, type) || (from.kind().isWholeNumber() && isLong(type))) {
      return Term.of(type, term.code());
    } else if (fromText && type.kind() == Kind.LOCAL_DATE) {
      return cast(cast(term, zone.instantType(), zone), type, zone);
    } else if (source == Family.DYNAMIC || (target == Family.DYNAMIC && source != Family.TEXT)) {
      return throughJson(term, type);
    } else if (type.kind().isTemporal() && (source == Family.TIME || source == target)) {
      return Times.convert(term, type, zone);
    } else if (source == Family.NUMBER && target == Family.BOOLEAN) {
      return cast(term, from.kind() == Kind.FLOAT ? Types.DOUBLE : from, zone)
          .map(type, (number, result) -> result.setBoolean(!Arithmetic.isZero(number)));
    } else if (source == Family.BOOLEAN && target == Family.NUMBER) {
      Term bit = term.map(Types.LONG, (flag, result) -> result.setLong(flag.getLong()));
      return cast(bit, type, zone);
    } else if (source == Family.NUMBER && !Types.isApproximate(from) && isDecimal(type)) {
      return term.map(
          type,
          (number, result) -> {
            Decimals.copy(number, result);
            Decimals.fit(result);
          });
    } else if (source == Family.BOOLEAN && target == Family.TEXT) {
      // A cell may keep a spelling such as TRUE, which would make equal values differ as text.
      Term plain = term.map(from, (flag, result) -> result.setBoolean(flag.getBoolean()));
      return throughText(plain, type, false);
    } else if (target != Family.NESTED && (source == target || fromText || target == Family.TEXT)) {
      return throughText(term, type, false);
    }
    throw new ConfigurationException(
        "cannot make "
            + type
            + " of "
            + from
            + (source == Family.TIME || target == Family.TIME
                ? "; epoch() and epoch_ms() convert between times and numbers"
                : ""));
  }

  private static boolean isLong(Type type) {
    return type.kind() == Kind.LONG && Types.areAlike(type, Types.LONG);
  }

  private static boolean isDecimal(Type type) {
    return type.kind() == Kind.DECIMAL && type.annotation().isEmpty();
  }

  /**
   * @param keepDigits whether a number keeps its text, as those of an inferred schema do
   */
  static Term throughText(Term term, Type type, boolean keepDigits) {
    TextReader reader = new TextReader();
    ByteBuilder scratch = new ByteBuilder();
    boolean isText = term.type().kind() == Kind.STRING;
    String resolution =
        term.family() == Family.NUMBER
            ? "round the value first, or CAST it to a type that holds it"
            : "fix the value, or pass over such values with CASE or nullif()";
    return term.map(
        type,
        (value, result) -> {
          if (!isText) {
            TextWriter.writeStandard(value, scratch.clear());
          }
          byte[] text = isText ? value.bytes() : scratch.array();
          int from = isText ? value.offset() : 0;
          int to = from + (isText ? value.length() : scratch.length());
          try {
            if (keepDigits) {
              reader.readInferred(text, from, to, result, DemandLevel.VALUE);
            } else {
              reader.read(text, from, to, result);
            }
          } catch (BadDataException e) {
            throw BadDataException.badValue(e.reason(), resolution);
          }
        });
  }

  private static Term throughJson(Term term, Type type) {
    JsonValueReader reader = new JsonValueReader();
    ByteBuilder json = new ByteBuilder();
    return term.map(
        type,
        (value, result) -> {
          JsonWriter.write(value, json.clear());
          try {
            reader.read(json.array(), 0, json.length(), result);
          } catch (BadDataException e) {
            throw BadDataException.badValue(
                e.reason(), "fix the value, or use it as text with CAST(x AS VARCHAR)");
          }
        });
  }
}
