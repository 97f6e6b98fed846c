package dev.refract.sort.key;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values of any type in ascending order. For one thread. */
final class ValueKey {
  // Null is 0x00 or 0xFF, so every other value starts with a byte between those.
  private static final int PRESENT = 0x80;
  private static final int END_OF_LIST = 1;
  private static final int MORE_OF_LIST = 2;
  private static final List<Kind> JSON_ORDER = List.of(Kind.BOOLEAN, Kind.DECIMAL, Kind.STRING);

  private final int nullByte;
  private final boolean bySpelling;
  private final ByteBuilder scratch = new ByteBuilder();
  private @Nullable JsonScalar json;

  /**
   * @param bySpelling whether equal numbers that kept their text, as 1.1 and 1.10, stay apart
   */
  ValueKey(boolean nullsFirst, boolean bySpelling) {
    this.nullByte = nullsFirst ? 0x00 : 0xFF;
    this.bySpelling = bySpelling;
  }

  void write(Value value, ByteBuilder out) {
    Kind kind = value.kind();
    if (value.isNull()) {
      out.append(nullByte);
    } else if (kind.isWholeNumber()) {
      OrderedBytes.writeLong(value.getLong(), out);
      if (bySpelling && value.getLong() == 0) {
        // Zero alone has a second spelling, -0.
        writeSpelling(value, out);
      }
    } else if (kind == Kind.STRING) {
      writeSlice(value, out.append(PRESENT));
    } else {
      writeOther(value, out);
    }
  }

  private void writeOther(Value value, ByteBuilder out) {
    switch (value.kind()) {
      case BOOLEAN, ENUM -> OrderedBytes.writeLong(value.getLong(), out);
      case FLOAT, DOUBLE -> {
        OrderedBytes.writeDouble(doubleOf(value), out.append(PRESENT));
        writeSpelling(value, out);
      }
      case DECIMAL -> writeAnyNumber(value, out);
      case INSTANT, LOCAL_DATE_TIME, LOCAL_DATE, LOCAL_TIME -> {
        OrderedBytes.writeLong(value.seconds(), out);
        OrderedBytes.writeLong(value.nanos(), out);
      }
      case RECORD -> {
        out.append(PRESENT);
        for (int i = 0; i < value.size(); i++) {
          write(value.child(i), out);
        }
      }
      case LIST -> {
        for (int i = 0; i < value.size(); i++) {
          write(value.child(i), out.append(MORE_OF_LIST));
        }
        out.append(END_OF_LIST);
      }
      case UNION -> writeUnion(value, out);
      case JSON -> writeJson(value, out);
      case CHARACTER, BYTES, FIXED -> writeSlice(value, out.append(PRESENT));
      default -> throw new IllegalArgumentException(value.type() + " has no order");
    }
  }

  /** Orders by branch first. All number branches count as one, so numbers order by value. */
  private void writeUnion(Value union, ByteBuilder out) {
    Value branch = union.branch();
    if (branch.kind().isNumber()) {
      int first = 0;
      while (!union.type().member(first).kind().isNumber()) {
        first++;
      }
      OrderedBytes.writeLong(first, out);
      writeAnyNumber(branch, out);
    } else {
      OrderedBytes.writeLong(union.getLong(), out);
      write(branch, out);
    }
  }

  private void writeJson(Value value, ByteBuilder out) {
    Value scalar = scalarOf(value);
    if (scalar.isNull()) {
      out.append(nullByte);
    } else if (scalar.kind() == Kind.JSON) {
      writeSlice(scalar, out.append(PRESENT + JSON_ORDER.size()));
    } else {
      write(scalar, out.append(PRESENT + JSON_ORDER.indexOf(scalar.kind())));
    }
  }

  private Value scalarOf(Value value) {
    if (json == null) {
      json = new JsonScalar();
    }
    return json.read(value);
  }

  void writeAsText(Value value, ByteBuilder out) {
    Value plain = !value.isNull() && value.kind() == Kind.JSON ? scalarOf(value) : value;
    if (plain.isNull()) {
      out.append(nullByte);
    } else {
      TextWriter.write(plain, scratch.clear());
      OrderedBytes.writeBytes(scratch.array(), 0, scratch.length(), out.append(PRESENT));
    }
  }

  private void writeAnyNumber(Value number, ByteBuilder out) {
    if (number.kind() == Kind.DECIMAL) {
      OrderedBytes.writeDecimal(number.getDecimal(), out);
    } else if (number.kind().isWholeNumber()) {
      OrderedBytes.writeDecimal(BigDecimal.valueOf(number.getLong()), out);
    } else {
      OrderedBytes.writeAsDecimal(doubleOf(number), out);
    }
    writeSpelling(number, out);
  }

  private void writeSpelling(Value number, ByteBuilder out) {
    if (bySpelling) {
      int length = number.hasSource() ? number.length() : 0;
      OrderedBytes.writeBytes(number.bytes(), number.offset(), number.offset() + length, out);
    }
  }

  private static double doubleOf(Value value) {
    return value.kind() == Kind.FLOAT ? value.getFloat() : value.getDouble();
  }

  private static void writeSlice(Value value, ByteBuilder out) {
    OrderedBytes.writeBytes(value.bytes(), value.offset(), value.offset() + value.length(), out);
  }
}
