package dev.refract.format.avro.encoding;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonWriter;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.stored.StoredTime;
import dev.refract.schemas.text.TextWriter;
import org.apache.avro.Schema;

/** Compiles encoders for the Avro types that have no members. */
final class ScalarEncoders {
  private ScalarEncoders() {}

  /** An encoder of values of a type that are not null. */
  static ValueEncoder of(Schema schema, Type type) {
    Type stored = ScalarTypes.toType(schema);
    boolean fixed = schema.getType() == Schema.Type.FIXED;
    if (schema.getType() == Schema.Type.STRING
        && !stored.annotation().equals(UuidText.ANNOTATION)) {
      return type.kind().isSlice() ? ScalarEncoders::writeSlice : text(stored);
    }
    return switch (type.kind()) {
      case BOOLEAN -> (value, out) -> out.append(value.getBoolean() ? 1 : 0);
      case BYTE, SHORT, INTEGER, LONG, ENUM -> (value, out) -> out.appendVarint(value.getLong());
      case FLOAT -> (value, out) -> AvroOutput.writeFixedInt((int) value.getLong(), out);
      case DOUBLE -> (value, out) -> AvroOutput.writeFixedLong(value.getLong(), out);
      case STRING -> fixed ? UuidText::pack : ScalarEncoders::writeUuid;
      case BYTES -> ScalarEncoders::writeSlice;
      case FIXED -> (value, out) -> out.append(value);
      case DECIMAL -> Decimals.encoder(schema, stored);
      case LOCAL_DATE -> (value, out) -> out.appendVarint(StoredTime.day(value));
      case INSTANT, LOCAL_DATE_TIME, LOCAL_TIME ->
          (value, out) -> out.appendVarint(StoredTime.count(value, stored.unit()));
      case RECORD -> ScalarEncoders::writeDuration;
      default -> throw new IllegalArgumentException("cannot write " + type + " as " + schema);
    };
  }

  private static void writeSlice(Value value, ByteBuilder out) {
    AvroOutput.writeBytes(value.bytes(), value.offset(), value.length(), out);
  }

  private static void writeUuid(Value value, ByteBuilder out) {
    UuidText.of(value);
    writeSlice(value, out);
  }

  private static ValueEncoder text(Type stored) {
    ByteBuilder text = new ByteBuilder();
    return (value, out) -> {
      if (stored.kind() == Kind.JSON) {
        JsonWriter.write(value, text.clear());
      } else {
        TextWriter.writeStandard(value, text.clear());
      }
      AvroOutput.writeBytes(text.array(), 0, text.length(), out);
    };
  }

  private static void writeDuration(Value value, ByteBuilder out) {
    for (int i = 0; i < value.size(); i++) {
      long count = value.child(i).getLong();
      if (count >>> 32 != 0) {
        throw ScalarDecoders.badValue(
            "found " + count + " in a duration, expected from 0 to 4294967295");
      }
      AvroOutput.writeFixedInt((int) count, out);
    }
  }
}
