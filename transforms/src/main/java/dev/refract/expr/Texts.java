package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonValueReader;
import dev.refract.schemas.text.Utf8;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.IntUnaryOperator;

/** Functions of text. They work on its UTF-8, and count in code points. */
final class Texts {
  private Texts() {}

  static int end(Value text) {
    return text.offset() + text.length();
  }

  /** The operator ||, which takes any single value as its text. */
  static Term concat(Arguments args) {
    if (args.anyIs(Family.NESTED)) {
      throw new ConfigurationException("|| joins single values; CAST a list or a record to text");
    }
    Term[] parts =
        args.terms().stream()
            .map(term -> args.coercion().cast(term, Types.STRING))
            .toArray(Term[]::new);
    return Term.combine(
        parts,
        Types.STRING,
        (values, result) -> {
          ByteBuilder joined = result.storage();
          for (Value value : values) {
            checkSize(joined.append(value));
          }
          result.setSlice(joined);
        });
  }

  /** Changes each code point by itself, so that no language's rules apply. */
  static Term changeCase(Arguments args, IntUnaryOperator change) {
    return args.text(0)
        .map(
            Types.STRING,
            (text, result) -> {
              ByteBuilder changed = result.storage().append(text);
              byte[] bytes = changed.array();
              if (Utf8.skipAscii(bytes, 0, text.length()) < text.length()) {
                int[] points = text.getString().codePoints().map(change).toArray();
                result.setString(new String(points, 0, points.length));
                return;
              }
              for (int i = 0; i < text.length(); i++) {
                bytes[i] = (byte) change.applyAsInt(bytes[i]);
              }
              result.setSlice(changed);
            });
  }

  /** Removes spaces from both ends, Unicode's such as the no-break space among them. */
  static Term trim(Arguments args) {
    return args.text(0)
        .map(
            Types.STRING,
            (text, result) -> {
              byte[] bytes = text.bytes();
              int from = end(text);
              int to = from;
              for (int at = text.offset(), next; at < end(text); at = next) {
                next = Utf8.skipCodePoints(bytes, at, end(text), 1);
                if (!isSpace(bytes, at, next)) {
                  from = Math.min(from, at);
                  to = next;
                }
              }
              result.setSlice(bytes, from, to - from);
            });
  }

  private static boolean isSpace(byte[] bytes, int from, int to) {
    if (to - from == 1) {
      return bytes[from] == ' ';
    }
    int point = bytes[from] & (0x7F >> (to - from));
    for (int i = from + 1; i < to; i++) {
      point = point << 6 | (bytes[i] & 0x3F);
    }
    return Character.getType(point) == Character.SPACE_SEPARATOR;
  }

  /** The code points of text, or the elements of a list. Json may be either. */
  static Term length(Arguments args) {
    Term operand = args.get(0);
    if (operand.type().kind() == Kind.LIST) {
      return operand.map(Types.LONG, (list, result) -> result.setLong(list.size()));
    } else if (operand.family() != Family.DYNAMIC) {
      return args.text(0).map(Types.LONG, (text, result) -> result.setLong(codePoints(text)));
    }
    JsonValueReader reader = new JsonValueReader();
    Value list = new Value(Type.list(Types.JSON));
    Value text = new Value(Types.STRING);
    return args.coercion()
        .cast(operand, Types.JSON)
        .map(
            Types.LONG,
            (json, result) -> {
              boolean isList = json.bytes()[json.offset()] == '[';
              reader.read(json.bytes(), json.offset(), end(json), isList ? list : text);
              result.setLong(isList ? list.size() : codePoints(text));
            });
  }

  private static int codePoints(Value text) {
    return Utf8.countCodePoints(text.bytes(), text.offset(), end(text));
  }

  /** Counts from 1, or from the end if negative. A negative length reaches backwards. */
  static Term substr(Arguments args) {
    Term[] operands =
        args.size() == 2
            ? new Term[] {args.text(0), args.whole(1)}
            : new Term[] {args.text(0), args.whole(1), args.whole(2)};
    return Term.combine(
        operands,
        Types.STRING,
        (values, result) -> {
          Value text = values[0];
          int size = codePoints(text);
          long position = clamp(values[1].getLong(), Integer.MIN_VALUE, Integer.MAX_VALUE);
          long start = position < 0 ? size + position : position - 1;
          long stop =
              values.length == 2
                  ? size
                  : start + clamp(values[2].getLong(), Integer.MIN_VALUE, Integer.MAX_VALUE);
          int first = (int) clamp(Math.min(start, stop), 0, size);
          int count = (int) clamp(Math.max(start, stop), 0, size) - first;
          int from = Utf8.skipCodePoints(text.bytes(), text.offset(), end(text), first);
          int to = Utf8.skipCodePoints(text.bytes(), from, end(text), count);
          result.setSlice(text.bytes(), from, to - from);
        });
  }

  private static long clamp(long value, long least, long most) {
    return Math.max(least, Math.min(most, value));
  }

  static Term replace(Arguments args) {
    return Term.combine(
        new Term[] {args.text(0), args.text(1), args.text(2)},
        Types.STRING,
        (values, result) -> {
          Value text = values[0];
          Value sought = values[1];
          ByteBuilder replaced = result.storage();
          for (int at = text.offset(); at < end(text); ) {
            if (sought.length() > 0 && holdsAt(text, at, sought)) {
              checkSize(replaced.append(values[2]));
              at += sought.length();
            } else {
              replaced.append(text.bytes()[at++]);
            }
          }
          result.setSlice(replaced);
        });
  }

  private static boolean holdsAt(Value text, int at, Value sought) {
    int to = Math.min(end(text), at + sought.length());
    return text.bytes()[at] == sought.bytes()[sought.offset()]
        && Arrays.equals(text.bytes(), at, to, sought.bytes(), sought.offset(), end(sought));
  }

  /** The hash of text or bytes, in hexadecimal. */
  static Term sha256(Arguments args) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
    return (args.anyIs(Family.BYTES) ? args.get(0) : args.text(0))
        .map(
            Types.STRING,
            (value, result) -> {
              digest.update(value.bytes(), value.offset(), value.length());
              result.setString(HexFormat.of().formatHex(digest.digest()));
            });
  }

  /** Nested calls could double a text each time, until it filled the heap. */
  private static void checkSize(ByteBuilder text) {
    if (text.length() > Limits.RECORD_BYTES) {
      throw BadDataException.badValue(
          "the text would be longer than the limit of " + (Limits.RECORD_BYTES >> 20) + " MB",
          "shorten it with substr()");
    }
  }
}
