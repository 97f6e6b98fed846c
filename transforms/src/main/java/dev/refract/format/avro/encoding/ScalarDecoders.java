package dev.refract.format.avro.encoding;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.stored.SparkCalendar;
import dev.refract.schemas.stored.StoredTime;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.Utf8;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles decoders for the types that have no members, with Avro's promotions. */
final class ScalarDecoders {
  private ScalarDecoders() {}

  /** Whether Avro promotes the writer's type to the reader's, which is another. */
  static boolean promotes(Schema writer, Schema reader) {
    Schema.Type to = reader.getType();
    return switch (writer.getType()) {
      case INT -> to == Schema.Type.LONG || to == Schema.Type.FLOAT || to == Schema.Type.DOUBLE;
      case LONG -> to == Schema.Type.FLOAT || to == Schema.Type.DOUBLE;
      case FLOAT -> to == Schema.Type.DOUBLE;
      case STRING -> to == Schema.Type.BYTES;
      case BYTES -> to == Schema.Type.STRING || (isDecimal(writer) && isDecimal(reader));
      case FIXED -> isDecimal(writer) && isDecimal(reader);
      default -> false;
    };
  }

  private static boolean isDecimal(Schema schema) {
    return StandIns.isScalar(schema) && ScalarTypes.toType(schema).kind() == Kind.DECIMAL;
  }

  static ValueDecoder of(Schema writer, Schema reader, Resolver resolver) {
    Type from = ScalarTypes.toType(writer);
    Type to = ScalarTypes.toType(reader);
    if (!isReadable(writer, from, reader, to)) {
      throw IncompatibleSchemaException.between(writer, reader);
    }
    if (from.kind() != to.kind()
        && (isLogical(writer, from) || reader.getProp(StandIns.TYPE) != null)) {
      resolver.noteLoss();
    }
    // Where only the reader has a logical type, it says what the writer's numbers mean.
    Type meaning = from.kind() == to.kind() ? from : to;
    Schema.Type written = writer.getType();
    return switch (to.kind()) {
      case BOOLEAN -> (in, target) -> target.setBoolean(in.readBoolean());
      case BYTE, SHORT -> narrow(to);
      case INTEGER, LONG ->
          written == Schema.Type.INT
              ? (in, target) -> target.setLong(in.readInt())
              : (in, target) -> target.setLong(in.readLong());
      case FLOAT, DOUBLE -> floatingPoint(written, to.kind());
      case STRING ->
          written == Schema.Type.FIXED
              ? (in, target) -> UuidText.unpack(in.bytes(), in.take(UuidText.BYTES), target)
              : ScalarDecoders::readString;
      case CHARACTER, JSON -> text();
      case BYTES, FIXED -> slice(writer);
      case DECIMAL ->
          written == Schema.Type.STRING && reader.getType() == Schema.Type.STRING
              ? text()
              : Decimals.decoder(slice(writer), meaning, to);
      case ENUM -> symbol(writer, reader, resolver);
      case LOCAL_DATE, INSTANT, LOCAL_DATE_TIME, LOCAL_TIME ->
          time(meaning, resolver.calendarOf(from));
      case RECORD -> ScalarDecoders::readDuration;
      default -> throw new IllegalArgumentException("not a scalar: " + to);
    };
  }

  private static boolean isLogical(Schema schema, Type type) {
    return type.kind().isTemporal()
        || (schema.getProp(StandIns.TYPE) == null
            && type.kind() != ScalarTypes.plain(schema).kind());
  }

  private static boolean isReadable(Schema writer, Type from, Schema reader, Type to) {
    if (from.kind() == Kind.DECIMAL && to.kind() == Kind.DECIMAL) {
      return Decimals.holds(to, from)
          && (writer.getType() == Schema.Type.STRING) == (reader.getType() == Schema.Type.STRING);
    }
    if (isLogical(writer, from)
        && isLogical(reader, to)
        && (from.kind() != to.kind() || from.unit().compareTo(to.unit()) < 0)) {
      return false;
    }
    return writer.getType() == reader.getType()
        ? writer.getType() != Schema.Type.FIXED || writer.getFixedSize() == reader.getFixedSize()
        : promotes(writer, reader) && to.kind() != Kind.DECIMAL;
  }

  private static ValueDecoder narrow(Type type) {
    return (in, target) -> {
      int value = in.readInt();
      if (value != (type.kind() == Kind.BYTE ? (byte) value : (short) value)) {
        throw badValue("found " + value + ", expected " + type);
      }
      target.setLong(value);
    };
  }

  private static ValueDecoder floatingPoint(Schema.Type written, Kind kind) {
    if (written == Schema.Type.DOUBLE) {
      return (in, target) -> target.setLong(in.readFixedLong());
    }
    if (written == Schema.Type.FLOAT) {
      return kind == Kind.FLOAT
          ? (in, target) -> target.setLong(in.readFixedInt())
          : (in, target) -> target.setDouble(Float.intBitsToFloat(in.readFixedInt()));
    }
    return (in, target) -> {
      long whole = in.readLong();
      double promoted = kind == Kind.FLOAT ? (float) whole : (double) whole;
      if ((long) promoted != whole || whole == Long.MAX_VALUE) {
        throw badValue(whole + " would lose digits as a " + target.type());
      }
      if (kind == Kind.FLOAT) {
        target.setFloat((float) promoted);
      } else {
        target.setDouble(promoted);
      }
    };
  }

  private static void readString(AvroInput in, Value target) {
    int start = in.take(in.readLong());
    int end = in.position();
    if (Utf8.firstInvalid(in.bytes(), start, end) < end) {
      throw new BadDataException(
          "bad-encoding",
          "found a string that is not valid UTF-8",
          "read the file with an .avsc as --schema in which this field is bytes");
    }
    target.setSlice(in.bytes(), start, end - start);
  }

  /** A string that spells a value of another type. */
  private static ValueDecoder text() {
    TextReader reader = new TextReader();
    return (in, target) -> {
      readString(in, target);
      reader.read(in.bytes(), target.offset(), in.position(), target);
    };
  }

  private static ValueDecoder slice(Schema writer) {
    int size = writer.getType() == Schema.Type.FIXED ? writer.getFixedSize() : -1;
    return (in, target) -> {
      int start = in.take(size < 0 ? in.readLong() : size);
      target.setSlice(in.bytes(), start, in.position() - start);
    };
  }

  private static ValueDecoder symbol(Schema writer, Schema reader, Resolver resolver) {
    List<String> symbols = writer.getEnumSymbols();
    String fallback = reader.getEnumDefault();
    int[] positions = new int[symbols.size()];
    for (int i = 0; i < positions.length; i++) {
      String symbol = symbols.get(i);
      if (!reader.hasEnumSymbol(symbol)) {
        resolver.noteLoss();
        symbol = fallback;
      }
      positions[i] = reader.hasEnumSymbol(symbol) ? reader.getEnumOrdinal(symbol) : -1;
    }
    return (in, target) -> {
      int written = in.readIndex(positions.length);
      if (positions[written] < 0) {
        throw badValue(
            BadDataException.printable(
                "found " + symbols.get(written) + ", expected one of " + reader.getEnumSymbols()));
      }
      target.setLong(positions[written]);
    };
  }

  private static ValueDecoder time(Type meaning, @Nullable SparkCalendar legacy) {
    TimeUnit unit = meaning.unit();
    ValueDecoder stored =
        meaning.kind() == Kind.LOCAL_DATE
            ? (in, target) -> target.setEpochDay(in.readInt())
            : (in, target) -> StoredTime.set(in.readLong(), unit, target);
    if (legacy == null) {
      return stored;
    }
    return (in, target) -> {
      stored.read(in, target);
      legacy.rebase(target);
    };
  }

  private static void readDuration(AvroInput in, Value target) {
    target.start();
    for (int i = 0; i < target.size(); i++) {
      target.child(i).setLong(Integer.toUnsignedLong(in.readFixedInt()));
    }
  }

  static BadDataException badValue(String reason) {
    return BadDataException.badValue(
        reason, "fix the value, or give an .avsc as --schema in which the field's type holds it");
  }
}
