package dev.refract.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.JsonCodec;
import dev.refract.schemas.scan.UuidText;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads text into a value of any type, or says why it is none. For one thread. */
public final class TextReader {
  private static final List<String> TRUE = List.of("true", "t", "y", "yes", "1");
  private static final List<String> FALSE = List.of("false", "f", "n", "no", "0");
  private static final long[] PACKED_TRUE = packed(TRUE);
  private static final long[] PACKED_FALSE = packed(FALSE);

  private final NumberReader numbers;
  private final boolean decimalComma;
  private final TimeReader times = new TimeReader();
  private JsonCodec.@Nullable Reader json;

  public TextReader() {
    this(false);
  }

  /** With {@code decimalComma}, numbers are written as 12,5, and a format's marks are swapped. */
  public TextReader(boolean decimalComma) {
    this.decimalComma = decimalComma;
    numbers = new NumberReader(decimalComma);
  }

  /**
   * Reads a cell of a text file or the content of a JSON string, which must be valid UTF-8. A
   * string is not copied. Spaces around a value of any other type are not part of it.
   *
   * @throws BadDataException if the type cannot hold the value unchanged
   */
  public void read(byte[] text, int from, int to, Value target) {
    Kind kind = target.kind();
    if (kind == Kind.STRING) {
      target.setSlice(text, from, to - from);
      UuidText.check(target);
      return;
    }
    int start = from;
    int end = to;
    if (kind != Kind.CHARACTER && kind != Kind.JSON && kind != Kind.UNION) {
      while (start < end && isSpace(text[start])) {
        start++;
      }
      while (end > start && isSpace(text[end - 1])) {
        end--;
      }
    }
    if (start == end && !hasEmptyValue(target.type())) {
      target.setNull();
    } else if (kind.isNumber()) {
      numbers.read(text, start, end, target);
    } else if (kind.isTemporal()) {
      times.read(text, start, end, target);
    } else {
      readOther(text, start, end, target);
    }
  }

  private static boolean hasEmptyValue(Type type) {
    return switch (type.kind()) {
      case BYTES, JSON, UNION -> true;
      case FIXED -> type.size() == 0;
      default -> false;
    };
  }

  /** Reads a cell under an inferred schema, where a value keeps the text it was written as. */
  public void readInferred(byte[] text, int from, int to, Value target, DemandLevel level) {
    if (!target.kind().isNumber() || from == to) {
      read(text, from, to, target);
      if (target.kind() == Kind.BOOLEAN && !target.isNull()) {
        target.setText(text, from, to - from);
      }
    } else if (decimalComma) {
      ByteBuilder standard = NumberReader.withDecimalPoint(text, from, to, target);
      readInferredNumber(standard.array(), 0, standard.length(), target, level);
    } else {
      readInferredNumber(text, from, to, target, level);
    }
  }

  private void readInferredNumber(byte[] text, int from, int to, Value target, DemandLevel level) {
    if (level == DemandLevel.VALUE) {
      numbers.readStandard(text, from, to, target);
    }
    target.setSource(text, from, to - from);
  }

  /** Reads a JSON number, which has no format and may be a time since 1970. */
  public void readJsonNumber(byte[] text, int from, int to, Value target) {
    if (target.kind().isNumber()) {
      numbers.readStandard(text, from, to, target);
    } else if (!target.kind().isTemporal() || !times.readNumber(text, from, to, target)) {
      read(text, from, to, target);
    }
  }

  private void readOther(byte[] text, int from, int to, Value target) {
    switch (target.kind()) {
      case BOOLEAN -> target.setBoolean(readBoolean(text, from, to, target));
      case CHARACTER -> {
        if (Utf8.countCodePoints(text, from, to) != 1) {
          throw refusal(text, from, to, target, ": exactly one");
        }
        target.setSlice(text, from, to - from);
      }
      case BYTES, FIXED -> readBase64(text, from, to, target);
      case ENUM -> {
        int position = target.type().symbols().indexOf(new String(text, from, to - from, UTF_8));
        if (position < 0) {
          throw refusal(text, from, to, target, ": one of " + target.type().symbols());
        }
        target.setLong(position);
      }
      case NULL -> throw refusal(text, from, to, target, "");
      default -> {
        if (json == null) {
          json = JsonCodec.INSTANCE.newCellReader();
        }
        json.read(text, from, to, target);
      }
    }
  }

  private static boolean readBoolean(byte[] text, int from, int to, Value target) {
    Spelling spelling = target.type().spelling();
    if (isWord(spelling.trueValue(), text, from, to)) {
      return true;
    }
    if (isWord(spelling.falseValue(), text, from, to)) {
      return false;
    }
    long word = packed(text, from, to);
    for (int i = 0; i < PACKED_TRUE.length; i++) {
      if (word == PACKED_TRUE[i] || word == PACKED_FALSE[i]) {
        return word == PACKED_TRUE[i];
      }
    }
    throw BadDataException.mismatch(
        BadDataException.excerpt(text, from, to - from),
        "Boolean: one of " + TRUE + " or " + FALSE,
        "fix the value, or name your words with the constraints trueValue and falseValue");
  }

  private static boolean isWord(@Nullable String word, byte[] text, int from, int to) {
    return word != null && word.equalsIgnoreCase(new String(text, from, to - from, UTF_8));
  }

  /** A short word in lower case as one number, which is compared without making a string. */
  private static long packed(byte[] text, int from, int to) {
    if (to - from >= Long.BYTES) {
      return 0;
    }
    long word = 1;
    for (int i = from; i < to; i++) {
      word = word << 8 | (text[i] >= 'A' && text[i] <= 'Z' ? text[i] | 0x20 : text[i] & 0xFF);
    }
    return word;
  }

  private static long[] packed(List<String> words) {
    return words.stream()
        .mapToLong(word -> packed(word.getBytes(UTF_8), 0, word.length()))
        .toArray();
  }

  private static void readBase64(byte[] text, int from, int to, Value target) {
    byte[] decoded;
    try {
      decoded = Base64.getDecoder().decode(Arrays.copyOfRange(text, from, to));
    } catch (IllegalArgumentException e) {
      throw refusal(text, from, to, target, " in base64");
    }
    if (target.kind() == Kind.FIXED && decoded.length != target.type().size()) {
      throw refusal(text, from, to, target, " in base64");
    }
    target.setSlice(decoded, 0, decoded.length);
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\t';
  }

  private static BadDataException refusal(
      byte[] text, int from, int to, Value target, String detail) {
    return refusal(BadDataException.excerpt(text, from, to - from), target, detail);
  }

  /** The problem with text that its target cannot hold. The detail follows the type's name. */
  static BadDataException refusal(String found, Value target, String detail) {
    return BadDataException.mismatch(
        found,
        target.type() + detail,
        "fix the value, or give the field a type that holds it, such as String");
  }
}
