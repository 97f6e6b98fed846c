package dev.refract.format.avro.encoding;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.stored.StoredDecimal;
import java.math.RoundingMode;
import org.apache.avro.Schema;

/** Avro's decimals: an unscaled integer in two's complement, and for big-decimal a scale too. */
final class Decimals {
  private Decimals() {}

  /** Whether one type holds every value of another, with no more zeros added than the limit. */
  static boolean holds(Type wide, Type narrow) {
    return wide.precision() == 0
        || (narrow.precision() > 0
            && wide.scale() >= narrow.scale()
            && wide.scale() - narrow.scale() <= Limits.DECIMAL_DIGITS
            && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale());
  }

  /** Decodes the bytes that {@code slice} finds as one decimal type, and converts to another. */
  static ValueDecoder decoder(ValueDecoder slice, Type from, Type to) {
    if (from.precision() == 0) {
      AvroInput inside = new AvroInput();
      return (in, target) -> {
        slice.read(in, target);
        inside.open(target.bytes(), target.offset(), target.offset() + target.length());
        readBig(inside, target);
      };
    }
    boolean rescaled = to.precision() > 0 && to.scale() != from.scale();
    return (in, target) -> {
      slice.read(in, target);
      StoredDecimal.set(target.bytes(), target.offset(), target.length(), from.scale(), target);
      if (rescaled) {
        target.setDecimal(target.getDecimal().setScale(to.scale(), RoundingMode.UNNECESSARY));
      }
    };
  }

  private static void readBig(AvroInput in, Value target) {
    try {
      int start = in.take(in.readLong());
      int length = in.position() - start;
      StoredDecimal.set(in.bytes(), start, length, in.readInt(), target);
    } catch (MalformedAvroException e) {
      throw ScalarDecoders.badValue("found bytes that are no big-decimal");
    }
  }

  static ValueEncoder encoder(Schema schema, Type type) {
    ByteBuilder inside = new ByteBuilder();
    if (type.precision() == 0) {
      return (value, out) -> {
        AvroOutput.writeBytes(value.getDecimal().unscaledValue().toByteArray(), inside.clear());
        inside.appendVarint(value.scale());
        AvroOutput.writeBytes(inside.array(), 0, inside.length(), out);
      };
    }
    if (schema.getType() == Schema.Type.BYTES) {
      return (value, out) -> {
        StoredDecimal.append(value, type, 0, inside.clear());
        AvroOutput.writeBytes(inside.array(), 0, inside.length(), out);
      };
    }
    int width = schema.getFixedSize();
    return (value, out) -> StoredDecimal.append(value, type, width, out);
  }
}
